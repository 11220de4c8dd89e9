"""Tests of the account pages: signing in, settings, revoking links, and downloading or erasing one's data."""

import json

import pytest
from django.apps import apps
from django.test import Client

from games.core import links
from games.core.loaded_game import load_game
from games.mail.inbound import inbox
from games.models import Player
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db
SETTINGS = {"do": "save", "name": "Ada", "language": "en", "time_zone": "UTC"}


def request_link(client, address="ada@example.org", **fields):
    response = client.post("/sign-in/", {"email": address, **fields})
    run_due_tasks()
    return response


def is_signed_in(client):
    return client.get("/my-games/").status_code == 200


def test_a_link_survives_a_scanner_and_works_once(client):
    request_link(client)
    path, scanner = link_in(last_mail("ada"), "/sign-in/"), Client()
    assert scanner.get(path).status_code == scanner.head(path).status_code == 200
    assert client.post(path).url.startswith("/welcome/")
    assert (is_signed_in(client), scanner.post(path).status_code, is_signed_in(scanner)) == (True, 410, False)


def test_a_link_expires(client, clock):
    request_link(client)
    clock.skip(minutes=31)
    assert client.post(link_in(last_mail("ada"), "/sign-in/")).status_code == 410


@pytest.mark.parametrize("destination", ["//example.net/", "https://example.net/", "/\\example.net"])
def test_signing_in_leads_to_no_other_site(client, destination):
    request_link(client, next=destination)
    assert "example.net" not in client.post(link_in(last_mail("ada"), "/sign-in/"), follow=True).text


def test_the_form_answers_alike_for_every_address_and_its_mail_is_capped(client, settings):
    confirmed_player("ada")
    settings.SIGN_UP = False
    known, unknown = (
        [request_link(client, f"{name}@example.org").status_code for _ in range(6)] for name in ("ada", "eve")
    )
    assert known == unknown == [302] * 5 + [429]
    assert (len(mails("ada")), mails("eve")) == (5, [])


def test_forms_need_their_csrf_token_and_private_pages_are_not_cached():
    client = client_of(confirmed_player("ada"), enforce_csrf_checks=True)
    assert client.post("/settings/", SETTINGS).status_code == 403
    headers = client.get("/settings/").headers
    assert (headers["Cache-Control"], headers["X-Robots-Tag"]) == ("no-store", "noindex, nofollow")
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_settings_are_saved_and_bad_ones_are_explained():
    client = client_of(confirmed_player("ada"))
    for wrong, message in (
        ({"name": "visit spam.com"}, "cannot hold a link"),
        ({"quiet_from": "22:00"}, "begins and ends"),
        ({"quiet_from": "08:00:30", "quiet_until": "08:00:10"}, "Give an hour"),
    ):
        assert message in client.post("/settings/", SETTINGS | wrong).text
    client.post("/settings/", SETTINGS | {"language": "fa", "time_zone": "Asia/Tehran", "digest_at": "08:00"})
    ada = Player.objects.get()
    assert (ada.language, ada.time_zone, ada.digest_at.hour) == ("fa", "Asia/Tehran", 8)


def test_a_time_zone_that_was_set_by_mail_survives_the_settings_page():
    ada = import_game().seats[0].player
    reply(last_mail("ada"), "time zone GMT")
    zone = Player.objects.get(pk=ada.pk).time_zone
    assert f'value="{zone}" selected' in client_of(ada).get("/settings/").text


def test_a_vacation_is_taken_and_ended_on_the_web(clock):
    client = client_of(confirmed_player("ada"))
    assert "more than one way" in client.post("/settings/", {"do": "vacation", "until": "2/3"}).text
    assert "You are away until" in client.post("/settings/", {"do": "vacation", "until": "5 days"}, follow=True).text
    assert "Welcome back" in client.post("/settings/", {"do": "back"}, follow=True).text


def test_revoking_voids_links_reply_addresses_and_other_browsers_and_the_game_goes_on(client):
    loaded, old = import_game(), last_mail("ada")
    here, elsewhere = (client_of(loaded.seats[0].player) for _ in range(2))
    here.post("/settings/", {"do": "revoke", "sure": "on"})
    run_due_tasks()
    assert (is_signed_in(here), is_signed_in(elsewhere), client.get(link_in(old, "/play/")).status_code) == (
        True,
        False,
        404,
    )
    with pytest.raises(inbox.Rejected):
        reply(old, "reserve 31")
    reply(last_mail("ada"), "reserve 31")
    assert moves_of(loaded) == ["reserve 31"]


def test_my_games_puts_those_that_wait_for_me_first():
    mine, theirs = import_game(), import_game(played=1)
    page = client_of(mine.seats[0].player).get("/my-games/").text
    assert page.index(mine.game.pk) < page.index(theirs.game.pk)


def test_a_download_has_my_words_and_nobody_elses_secrets():
    loaded = import_game()
    reply(last_mail("ada"), "say Good luck\n\nreserve deck 1")
    reply(last_mail("ben"), "say My own words")
    text = client_of(loaded.seats[0].player).post("/my-data/", {"do": "download"}).getvalue().decode()
    assert json.loads(text)["games"][0]["your_chat"][0]["text"] == "Good luck"
    assert not any(secret in text for secret in ("ben@", "My own words", '"decks"', loaded.seats[0].player.key))


def test_erasing_leaves_no_trace_of_the_player_and_a_whole_game_for_the_others(client):
    loaded = import_game(seats=[{"name": "Zenobia", "email": "zenobia@example.org"}, {}])
    reply(last_mail("zenobia"), "say Marmalade\n\nreserve 31")
    reply(last_mail("ben"), "say ok\n\n> Zenobia: Marmalade")
    own = client_of(loaded.seats[0].player)
    own.post("/my-data/", {"do": "erase"})
    assert is_signed_in(own)
    inbox.accept(last_mail("ben").answer("board\n\n> Zenobia: Marmalade"), way="test")  # not read yet
    own.post("/my-data/", {"do": "erase", "sure": "on"})
    run_due_tasks()
    rows = [row for model in apps.get_models() for row in model.objects.values_list()]
    stored = repr([bytes(value) if isinstance(value, memoryview) else value for row in rows for value in row]).lower()
    assert "zenobia" not in stored and "marmalade" not in stored
    assert load_game(loaded.game.pk).seats[1].place == 1
    assert "Former player" in client.get(links.game(loaded.game.pk)).text
