"""Tests the installed app and web push in Chromium.

Chromium can subscribe only with Google's push service. So a stub of PushManager hands out subscriptions of the test's
own service, and what that service decrypts is delivered to the worker through the DevTools protocol.
"""

import json
import shutil
import struct
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.accounts import sign_in_links
from games.core import links
from games.models import BrowserSession, Player, PushDevice
from tests.browser.conftest import DISABLED_FEATURES, PHONE
from tests.support.accessibility import ENGLISH_PHRASE, assert_accessible, save_screenshot
from tests.support.in_process import import_game, last_mail, reply, run_due_tasks
from tests.support.push_service import running_push_service
from tests.support.scenarios import confirmed_player, link_in, reload
from tests.support.service import eventually
from tests.support.sign_in import session_cookie

pytestmark = pytest.mark.slow(seconds=30)

# The pages and the worker share the stub's state through a cache: "/next" is the next subscription to be handed out.
STUB_PUSH_MANAGER = """{
  const read = async (key) => (await caches.match(key))?.json();
  const wrap = ({ serverKey, ...data }) => ({
    options: { applicationServerKey: Uint8Array.fromBase64(serverKey, { alphabet: "base64url" }).buffer },
    toJSON: () => data,
    unsubscribe: async () => (await caches.open("stub")).delete("/current"),
  });
  if (self.PushManager) Object.assign(PushManager.prototype, {
    getSubscription: () => read("/current").then((data) => (data ? wrap(data) : null)),
    async subscribe({ applicationServerKey }) {
      const data = { ...(await read("/next")), serverKey: applicationServerKey };
      if (!data.endpoint) throw new DOMException("push service error", "AbortError");
      await (await caches.open("stub")).put("/current", Response.json(data));
      return wrap(data);
    },
  });
  navigator.setAppBadge = async (count) => (self.count = count);
}"""
NOTIFICATIONS = (
    "registration.getNotifications().then((all) => all.map(({ title, body, tag }) => ({ title, body, tag })))"
)
# No protocol can click a notification. An event made by a script may not keep the worker alive, or focus a window.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  let done;
  const click = new NotificationEvent("notificationclick", { notification });
  dispatchEvent(Object.assign(click, { waitUntil: (work) => (done = work) }));
  await done;
}"""


class App:
    """A browser profile with the site open, and its service worker."""

    def __init__(self, context, site, service):
        self.context, self.site, self.service, self.page = context, site, service, context.pages[0]
        context.add_init_script(STUB_PUSH_MANAGER)
        self.devtools, registrations = context.new_cdp_session(self.page), []
        self.devtools.on("ServiceWorker.workerRegistrationUpdated", lambda e: registrations.extend(e["registrations"]))
        self.devtools.send("ServiceWorker.enable")
        self.page.goto("/")
        self.wait_until(lambda: self.page.evaluate("navigator.serviceWorker.controller?.state === 'activated'"))
        [self.worker], self.registration = context.service_workers, registrations[0]
        self.worker.evaluate(STUB_PUSH_MANAGER)

    def wait_until(self, condition):
        return eventually(lambda: self.page.wait_for_timeout(10) or condition(), timeout_seconds=30)

    def sign_in(self, player):
        self.context.add_cookies([{"name": "sessionid", "value": session_cookie(player), "url": self.site}])

    def offer_subscription(self):
        self.subscription = self.service.subscribe()
        store = "async (data) => (await caches.open('stub')).put('/next', Response.json(data))"
        self.page.evaluate(store, self.subscription.data)

    def turn_on(self):
        self.offer_subscription()
        self.page.goto("/notifications/")
        self.page.locator("#add-device button").click()
        expect(self.page.locator("[data-when=on]")).to_be_visible()

    def deliver_last_push(self):
        content = self.subscription.pushes[-1].content
        message = {"origin": self.site, "registrationId": self.registration["registrationId"]}
        self.worker.evaluate("self.count = null")
        self.devtools.send("ServiceWorker.deliverPushMessage", message | {"data": json.dumps(content)})
        self.wait_until(lambda: self.count is not None)

    @property
    def notifications(self):
        return self.worker.evaluate(NOTIFICATIONS)

    @property
    def count(self):
        return self.worker.evaluate("self.count")

    @property
    def is_subscribed(self):
        return self.worker.evaluate("registration.pushManager.getSubscription().then(Boolean)")


@pytest.fixture
def app(browser, site, tmp_path, settings, monkeypatch):
    """Start a Chromium with a profile, since a private window can install nothing. It resolves no name but ours."""
    arguments = [f"--disable-features={DISABLED_FEATURES}", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"]
    with running_push_service(tmp_path, settings, monkeypatch) as service:
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=shutil.which("chromium-browser")
            or shutil.which("google-chrome")
            or shutil.which("chromium"),
            args=[*arguments, "--no-proxy-server"],
            base_url=site,
            viewport=PHONE | {"width": 320},
            permissions=["notifications"],
            reduced_motion="reduce",
        )
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        try:
            yield App(context, site, service)
        finally:
            context.close()
        assert not errors


def test_the_site_can_be_installed_and_offline_it_shows_one_page_in_the_readers_language(app):
    page, ada = app.page, confirmed_player("ada", "fa")
    assert app.registration["scopeURL"] == f"{app.site}/"
    assert app.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    app.sign_in(ada)
    table = links.seat(import_game().seats[0])
    for address in (table, "/settings/"):
        page.goto(address)
    manifest = app.devtools.send("Page.getAppManifest")
    data = json.loads(manifest["data"])
    assert not manifest["errors"] and (data["lang"], data["dir"], data["short_name"]) == ("fa", "rtl", "اسپلندور")
    for icon in data["icons"]:
        assert "{}x{}".format(*struct.unpack("!II", page.request.get(icon["src"]).body()[16:24])) == icon["sizes"]

    app.wait_until(lambda: app.worker.evaluate("storedLanguage()") == "fa")
    stored = page.evaluate("""async () => (await Promise.all((await caches.keys()).map(
        async (name) => (await (await caches.open(name)).keys()).map((request) => request.url)))).flat()""")
    assert {urlsplit(url).path.split("/")[1] for url in stored} == {"offline", "static"}
    app.context.set_offline(True)
    page.goto(table)
    expect(page.locator("h1")).to_have_text("اتصال برقرار نیست")
    assert page.evaluate("getComputedStyle(document.querySelector('.panel')).borderRadius") != "0px"
    assert_accessible(page)
    save_screenshot(page, "fa-page-offline")
    app.context.set_offline(False)
    page.locator("main a").click()
    expect(page.locator("[name=move]").first).to_be_attached()


def test_a_turn_from_turning_notifications_on_to_the_tap_and_signing_out(app):
    page, ben = app.page, confirmed_player("ben")
    app.sign_in(ben)
    page.goto("/notifications/")
    page.get_by_role("button", name="Turn on notifications").click()  # the push service does not answer
    expect(page.get_by_text("could not reach its notification service")).to_be_visible()
    app.turn_on()
    expect(page.get_by_text("Notifications are on for this device.")).to_be_visible()
    expect(page.get_by_text("Chrome on Linux")).to_be_visible()

    first = import_game(played=1)
    app.deliver_last_push()
    app.deliver_last_push()
    [shown] = app.notifications
    assert shown["title"].startswith("Your turn: Splendor with Ada") and "Move by" in shown["body"] and app.count == 1

    page.goto("/my-games/")
    BrowserSession.objects.all().delete()
    app.worker.evaluate(TAP)
    expect(page).to_have_url(links.seat(first.seats[1]))
    assert len(app.context.pages) == 1 and reload(first).game.seen
    app.wait_until(lambda: not app.notifications)

    turn = last_mail("ben", "turn")
    second = import_game(played=1)
    app.deliver_last_push()
    assert app.count == 2
    reply(turn, "reserve deck 1")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    app.wait_until(lambda: app.count == 1)
    assert [shown["tag"] for shown in app.notifications] == [second.game.pk]
    reply(last_mail("ben", "turn"), "reserve deck 1")
    page.goto("/rules/")
    app.wait_until(lambda: app.count == 0 and not app.notifications)

    app.offer_subscription()
    app.worker.evaluate("registration.pushManager.getSubscription().then((old) => old.unsubscribe())")
    app.worker.evaluate("dispatchEvent(Object.assign(new Event('pushsubscriptionchange'), { waitUntil() {} }))")
    app.wait_until(lambda: PushDevice.objects.get().endpoint == app.subscription.data["endpoint"])
    import_game(played=1)
    app.deliver_last_push()

    app.sign_in(ben)
    page.goto("/settings/")
    page.get_by_role("button", name="Sign out").click()
    app.wait_until(lambda: not (app.is_subscribed or app.notifications or app.count))
    assert not PushDevice.objects.exists()


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_page_is_accessible_and_says_what_to_do_where_push_is_unavailable(
    site, new_page, tmp_path, settings, monkeypatch, language
):
    ben = confirmed_player("ben", language)
    with running_push_service(tmp_path, settings, monkeypatch) as service:
        phone = service.add_device(ben)
        service.add_device(ben, "iPhone AppleWebKit/605").status = 403
        import_game(played=1)
    Player.objects.update(push_first=True)
    cookies = [
        {"name": name, "value": phone.client.cookies[name].value, "url": site} for name in ("sessionid", "device")
    ]
    permission = "Object.defineProperty(Notification, 'permission', { value: '%s' });"
    iphone = "delete window.PushManager; navigator.standalone = false;"
    browsers = {
        "insecure": "Object.defineProperty(window, 'isSecureContext', { value: false })",
        "unsupported": "delete window.PushManager",
        "not-installed": iphone,
        "denied": permission % "denied",
        "unanswered": permission % "default" + "Notification.requestPermission = async () => 'default'",
        "on": permission % "granted",
    }
    for state, script in browsers.items():
        page = new_page(width=320, has_touch=True)
        page.context.add_cookies(cookies)
        page.add_init_script(STUB_PUSH_MANAGER + script)
        page.goto("/notifications/")
        if state == "unanswered":
            page.locator("#add-device button").click()
        expect(page.locator("#push-state p:visible")).to_have_attribute("data-when", state)
        assert page.locator("#add-device").is_visible() == (state == "unanswered")
        if state in ("unanswered", "not-installed"):
            assert_accessible(page)
            save_screenshot(page, f"{language}-page-notifications-{state}")
        assert language == "en" or not ENGLISH_PHRASE.findall(page.text_content("main"))
        page.close()

    page = new_page(scripts=False, width=320)
    page.context.add_cookies(cookies)
    page.goto("/notifications/")
    expect(page.locator("noscript p")).to_be_visible()
    page.locator("[value=remove]").last.click()
    expect(page.locator("[value=remove]")).to_have_count(1)


def test_in_an_app_on_an_iphone_a_player_signs_in_by_pasting_the_link(site, page):
    sign_in_links.request_sign_in_link(confirmed_player("ben").email, client="test")
    run_due_tasks()
    page.goto("/sign-in/?sent")
    expect(page.locator("#paste-link")).to_be_hidden()
    page.add_init_script("navigator.standalone = true")
    page.reload()
    assert_accessible(page)
    save_screenshot(page, "en-page-paste-link")
    field = page.get_by_label("paste it here")
    field.fill(f"{site}/rules/")
    assert field.evaluate("field => field.validationMessage") == "That is not the link from the sign-in mail."
    field.fill(site + link_in(last_mail("ben"), "/sign-in/"))
    field.press("Enter")
    expect(page.get_by_text("ben@example.org")).to_be_visible()


def test_an_answer_that_a_push_has_overtaken_closes_no_notification(app):
    app.sign_in(confirmed_player("ben"))
    app.turn_on()
    import_game()
    app.worker.evaluate("""() => {
      const real = fetch, released = new Promise((resolve) => (self.release = resolve));
      self.fetch = (...given) =>
        real(...given).then((response) => ((self.isAnswered = true), released.then(() => response)));
      self.syncing = sync(true);
    }""")
    app.wait_until(lambda: app.worker.evaluate("self.isAnswered"))
    reply(last_mail("ada", "turn"), "reserve 31")
    app.deliver_last_push()
    app.worker.evaluate("release(), syncing")
    assert (len(app.notifications), app.count) == (1, 1)


def test_a_device_that_the_site_refuses_is_reported(app):
    app.sign_in(confirmed_player("ben"))
    app.offer_subscription()
    app.page.goto("/notifications/")
    app.context.clear_cookies(name="csrftoken")
    app.page.locator("#add-device button").click()
    expect(app.page.locator("#push-state p:visible")).to_have_attribute("data-when", "failed")
