"""Adding, renewing and removing devices. A stub resolves every host name to loopback."""

import json
import socket

import pytest
from django.test import Client

from games.accounts import sign_in_links
from games.channels.push import crypto
from games.channels.push.device_names import browser_and_system
from games.channels.push.devices import MAX_DEVICES, TEST_LIMIT
from games.core import links
from games.models import BrowserSession, Player, PushDevice
from games.ops.fresh_mails import replace_lost_key
from tests.support.in_process import import_game, last_mail, run_due_tasks
from tests.support.push_service import ANDROID
from tests.support.restoring import go_back_to, make_backup, quietly
from tests.support.scenarios import confirmed_player, link_in
from tests.support.sign_in import client_of, session_cookie


@pytest.fixture(autouse=True)
def every_name_is_loopback(monkeypatch):
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest, **kwargs: resolve("127.0.0.1", *rest, **kwargs))


def add(client, data):
    return client.post("/notifications/", {"do": "add", "subscription": json.dumps(data)}, follow=True)


def act(client, action, device_id):
    return client.post("/notifications/", {"do": action, "device": device_id}, follow=True).text


def sync(client, subscription, permission="granted"):
    report = {"permission": permission, "subscription": subscription and subscription.data}
    return client.post("/notifications/sync/", report, content_type="application/json").json()


def sign_in_by_mail(client, name):
    sign_in_links.request_sign_in_link(f"{name}@example.org", client="test")
    run_due_tasks()
    client.post(link_in(last_mail(name, "sign-in"), "/sign-in/"))


def bens_turn():
    return import_game(played=1).game.pk


def test_a_seats_link_cannot_add_a_device(service, client):
    client.get(links.seat(import_game().seats[0]))
    subscription = service.subscribe()
    assert add(client, subscription.data).redirect_chain == [("/sign-in/", 302)]
    assert sync(client, subscription) == {"isDevice": False} and not PushDevice.objects.exists()


def test_the_list_names_each_device_and_shows_no_secret(service, ben, phone):
    service.add_device(ben, "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0")
    page = phone.client.get("/notifications/").text
    download = b"".join(phone.client.post("/my-data/", {"do": "download"}).streaming_content).decode()
    assert 'Chrome on Android</strong> <span class="badge primary">This device' in page
    assert "Firefox on Windows</strong><br>" in page
    listed = [(each["browser"], each["host"]) for each in json.loads(download)["push_devices"]]
    assert listed == [("Chrome", "127.0.0.1"), ("Firefox", "127.0.0.1")]
    for secret in (phone.path, *phone.data["keys"].values(), phone.client.cookies["device"].value):
        assert secret not in page + download


@pytest.mark.parametrize(
    ("user_agent", "names"),
    [
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148", "Safari iPhone"),
        ("Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/140.0 Safari/537.36 Edg/140.0", "Edge Windows"),
        (f"{ANDROID} SamsungBrowser/28.0", "Samsung Internet Android"),
        ("<script>", " "),
    ],
)
def test_a_device_is_named_by_its_browser_and_system(user_agent, names):
    assert " ".join(browser_and_system(user_agent)) == names


def test_turning_it_on_twice_makes_one_device_and_there_is_a_limit(service, ben, phone):
    add(phone.client, phone.data)
    add(client_of(ben), phone.data)
    assert PushDevice.objects.count() == 1
    last = [service.add_device(ben) for _ in range(MAX_DEVICES - 1)][-1]
    assert "Remove one first" in add(client_of(ben), service.subscribe().data).text
    assert "are on for this device" in add(last.client, service.subscribe().data).text
    assert PushDevice.objects.count() == MAX_DEVICES


@pytest.mark.parametrize(
    "change",
    [
        {"endpoint": "http://push.example/a"},
        {"endpoint": "https://name:word@push.example/a"},
        {"endpoint": "https://push.example/" + "a" * 2000},
        {"endpoint": "https://push.example/a\r\nHost: b"},
        {"endpoint": "https://push.example/\0"},
        {"endpoint": "https://push.example:99999/"},
        {"endpoint": 7},
        {"keys": None},
        {"keys": {"p256dh": "BA" + "A" * 85, "auth": "A" * 22}},
        {"keys": {"p256dh": [], "auth": "é"}},
        {"serverKey": "another site's"},
        {"serverKey": ["a"]},
    ],
    ids=lambda change: str(change)[:50],
)
def test_a_bad_subscription_is_refused(service, ben, change):
    page = add(client_of(ben), service.subscribe().data | change)
    assert 'role="alert"' in page.text and not PushDevice.objects.exists()


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "push.example"])
def test_an_address_in_a_private_network_is_neither_added_nor_renewed_to(service, ben, phone, settings, host):
    settings.WEBHOOK_NETWORKS, private = [], service.subscribe()
    private.origin = f"https://{host}:{service.server_port}"
    assert "private network" in add(client_of(ben), private.data).text
    sync(phone.client, private)
    assert PushDevice.objects.get().endpoint == phone.data["endpoint"]


def test_a_test_goes_to_one_device_once_and_is_limited(service, ben, phone):
    laptop, device = service.add_device(ben), PushDevice.objects.earliest("pk").pk
    act(laptop.client, "test", device)
    assert "Look again" in act(laptop.client, "test", device)
    run_due_tasks()
    assert (phone.titles, laptop.titles) == (["A test from Splendor"], [])
    for _ in range(TEST_LIMIT.limit):
        page = act(laptop.client, "test", device)
        run_due_tasks()
    assert len(phone.pushes) == TEST_LIMIT.limit and "tests an hour" in page


def test_only_its_owner_tests_or_removes_a_device_and_it_does_not_come_back(ben, phone):
    device, ada = PushDevice.objects.get().pk, client_of(confirmed_player("ada"))
    for action in ("test", "remove"):
        act(ada, action, device)
    run_due_tasks()
    assert PushDevice.objects.exists() and not phone.pushes
    for _ in range(2):
        assert "gets no notifications any more" in act(client_of(ben), "remove", device)
    assert sync(phone.client, phone) == {"isDevice": False} and not phone.client.cookies["device"].value
    bens_turn()
    assert not phone.requests and not Player.objects.get(pk=ben.pk).has_push


def test_a_device_outlives_its_session_and_renews_its_subscription_without_one(service, phone):
    BrowserSession.objects.all().delete()
    assert sync(phone.client, None)["subscribeWith"] == crypto.server_key()
    renewed = service.subscribe()
    assert sync(phone.client, renewed) == {"isDevice": True, "waiting": [], "subscribeWith": None}
    game = bens_turn()
    assert (phone.titles, renewed.titles, sync(phone.client, renewed)["waiting"]) == ([], ["Your turn"], [game])


def test_signing_out_ends_only_that_browsers_pushes(service, ben, phone):
    laptop = service.add_device(ben)
    phone.client.post("/sign-out/")
    bens_turn()
    assert (phone.titles, laptop.titles) == ([], ["Your turn"])


@pytest.mark.parametrize(("name", "titles"), [("ben", ["Your turn"]), ("cleo", [])])
def test_signing_in_as_someone_else_ends_them_even_after_the_session_has_expired(phone, name, titles):
    BrowserSession.objects.all().delete()
    sign_in_by_mail(phone.client, name)
    bens_turn()
    assert phone.titles == titles


@pytest.mark.parametrize("how", ["cookies cleared", "another's session", "added by another", "blocked"])
def test_a_browser_that_is_no_longer_the_players_device_is_removed(ben, phone, how):
    cleo = confirmed_player("cleo")
    match how:
        case "cookies cleared":
            sync(Client(), phone)
        case "another's session":
            phone.client.cookies["sessionid"] = session_cookie(cleo)
            sync(phone.client, phone)
        case "added by another":
            add(client_of(cleo), phone.data)
        case "blocked":
            sync(phone.client, None, "denied")
    bens_turn()
    assert not phone.requests and not ben.push_devices.exists()


def test_an_app_that_was_installed_with_a_copy_of_the_cookies_leaves_the_browsers_device_alone(phone):
    assert sync(phone.client, None, "prompt") == {"isDevice": False}
    assert PushDevice.objects.exists() and not phone.client.cookies["device"].value


@pytest.mark.parametrize(
    ("body", "content_type"),
    [('{"permission": "denied"}', "text/plain"), ("[]", "application/json"), ("[" * 60_000, "application/json")],
    ids=["as another site's form could", "no object", "too deep"],
)
def test_a_report_must_be_a_json_object(phone, body, content_type):
    assert phone.client.post("/notifications/sync/", body, content_type=content_type).status_code == 400
    assert PushDevice.objects.exists()


@pytest.mark.parametrize("how", ["revoke", "new address", "erase", "lost key"])
def test_whatever_ends_the_players_links_drops_every_device(service, ben, phone, how):
    laptop, page = service.add_device(ben), "switched off on all your devices"
    match how:
        case "revoke":
            page = phone.client.post("/settings/", {"do": "revoke", "sure": "on"}, follow=True).text
        case "new address":
            phone.client.post("/settings/", {"do": "address", "email": "ben@example.net"})
            run_due_tasks()
            page = phone.client.post(link_in(last_mail("ben@example.net"), "/new-address/"), follow=True).text
        case "erase":
            phone.client.post("/my-data/", {"do": "erase", "sure": "on"})
        case "lost key":
            replace_lost_key(quietly)
    assert "switched off on all your devices" in page
    assert not PushDevice.objects.exists() and not Player.objects.get(pk=ben.pk).has_push
    assert sync(laptop.client, laptop) == {"isDevice": False}


def test_a_device_whose_old_key_was_taken_away_subscribes_anew_on_its_next_visit(service, ben, phone, settings):
    settings.SECRET_KEY = "a new key"
    bens_turn()
    assert not phone.requests and "has a new key" in client_of(ben).get("/notifications/").text
    renewed = service.subscribe(sync(phone.client, phone)["subscribeWith"])
    sync(phone.client, renewed)
    bens_turn()
    assert renewed.titles == ["Your turn"]


def test_a_device_survives_a_backup_and_restore(first_era_afterwards, phone):
    import_game()
    go_back_to(make_backup())
    game = bens_turn()
    assert "A device that you removed" in last_mail("ben", "restored").text
    assert phone.titles == ["Your turn"] and sync(phone.client, phone)["waiting"] == [game]
