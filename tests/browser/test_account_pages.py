"""Tests the pages that refuse a form, ask first or change an address, on the narrowest screen."""

import pytest
from playwright.sync_api import expect

from games.accounts import sign_in_links
from games.accounts.api_keys import create_key
from games.channels.webhooks.configuration import set_webhook
from games.models import Player
from games.text import use_language
from tests.support.accessibility import ENGLISH_PHRASE, assert_accessible, save_screenshot
from tests.support.in_process import last_mail, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in
from tests.support.sign_in import session_cookie

pytestmark = pytest.mark.slow(seconds=20)


def sign_in(page, site, player):
    page.context.add_cookies([{"name": "sessionid", "value": session_cookie(player), "url": site}])


@pytest.mark.parametrize(("scripts", "path"), [(False, "/settings/"), (True, "/settings/#links")])
def test_a_refusal_is_the_first_thing_seen_and_leads_to_its_field(site, new_page, scripts, path):
    page = new_page(scripts, width=320)
    sign_in(page, site, confirmed_player("ada"))
    page.goto(path)
    page.fill("#id_quiet_from", "22:00")
    page.press("[value=save]", "Enter")
    refusal = page.locator(".form-refusal")
    expect(refusal).to_be_in_viewport(ratio=1)
    refusal.get_by_role("link", name="Quiet until").click()
    expect(page.locator("#id_quiet_until")).to_be_in_viewport()


@pytest.mark.parametrize("language", ["en", "fa"])
def test_each_step_is_accessible_and_in_its_readers_language(site, new_page, language):
    def check(tab, name):
        save_screenshot(tab, f"{language}-account-{name}")
        assert_accessible(tab)
        assert language == "en" or not ENGLISH_PHRASE.findall(tab.inner_text("body")), name

    def press(button):
        with laptop.expect_event("load"):
            laptop.press(button, "Enter")

    ada, new = confirmed_player("ada", language), "ada.lovelace.of.ockham@analytical-engine.example"
    create_key(ada, "1")
    set_webhook(ada, "https://hooks.invalid/1", "json")
    laptop, phone = (new_page(width=320, language=language) for _browser in range(2))
    sign_in(laptop, site, ada)
    laptop.goto("/settings/")
    laptop.fill("#id_quiet_from", "22:00")
    press("[value=save]")
    check(laptop, "refused")
    laptop.fill("#id_email", new)
    press("[value=address]")
    check(laptop, "waiting")
    with use_language(language):
        sign_in_links.request_sign_in_link(new, client="test")
    run_due_tasks()
    phone.goto(link_in(last_mail(new, "sign-in"), "/sign-in/"))
    check(phone, "second-account")
    phone.goto(link_in(last_mail(new, "new-address"), "/new-address/"))
    check(phone, "code")
    laptop.fill("#id_code", phone.inner_text(".mailed-code"))
    press("main .primary")
    assert Player.objects.get(pk=ada.pk).email == new
    check(laptop, "changed")
    phone.reload()
    check(phone, "used")
    press("[value=revoke]")
    check(laptop, "revoke")
    laptop.goto("/connections/")
    laptop.fill("#id_url", "?")
    press("[value='set webhook']")
    check(laptop, "webhook")
