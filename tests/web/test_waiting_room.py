"""Tests that no page of a signed-in player has a secret link as its address, and that cancelling asks first."""

import pytest

from games.core import links
from games.core.loaded_game import load_game
from games.models import Game
from tests.support.hosting import host, join, status_of
from tests.support.in_process import import_game, last_mail
from tests.support.page_forms import form_on, forms_in
from tests.support.scenarios import confirmed_player, link_in, send_new_mail
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return client_of(confirmed_player("ada"))


def address_bar(response):
    return response.request["PATH_INFO"]


@pytest.mark.parametrize("do", ["invite", "withdraw", "start", "cancel"])
def test_no_form_of_a_signed_in_host_leads_to_a_secret_link(ada, do):
    room = f"/games/{host('cleo', open_seats=2)}/"
    join(room.split("/")[2], "ben")
    form = form_on(ada, room, f"{room}room/", do=do).filled(address="dara@example.org", sure="on")
    page = form.send(ada, follow=True)
    assert page.redirect_chain == [(room, 302)]
    assert "/invitation/" not in page.text and "/play/" not in page.text


def test_a_signed_in_player_goes_on_from_their_own_mailed_links_to_the_games_url(ada):
    game = host("ada", by="ben")
    invitation = link_in(last_mail("ada"), "/invitation/")
    assert address_bar(ada.get(invitation, follow=True)) == f"/games/{game}/"
    assert ada.post(invitation, {"do": "accept"}).url == f"/games/{game}/"
    link = links.seat(load_game(game).game.seats.get(player__name="Ada"))
    for rest in ("", "?move=reserve+deck+1", "guide/", "review/", "at/0/"):
        assert ada.get(link + rest).url == f"/games/{game}/{rest}"
    assert address_bar(ada.get(link.removesuffix("/") + ".", follow=True)) == f"/games/{game}/"
    assert ada.post("/new/bot/").url.startswith("/games/")


def test_another_players_link_still_opens_that_seat(ada):
    assert "Your turn" in ada.get(links.seat(import_game(played=1).seats[1])).text


def test_a_host_who_is_not_signed_in_is_warned_not_to_share_the_page(client):
    game = host("ben")
    page = client.get(link_in(last_mail("ada"), "/invitation/")).text
    assert "keep it to yourself" in page and f'value="{links.game(game)}"' in page


@pytest.mark.parametrize("way", ["account", "link", "unconfirmed"])
def test_cancelling_asks_first(ada, client, way):
    send_new_mail("new", cc="ben@example.org") if way == "unconfirmed" else host("ben")
    game = Game.objects.get().pk
    browser, room = (
        (ada, f"/games/{game}/") if way == "account" else (client, link_in(last_mail("ada"), "/invitation/"))
    )
    form = next(
        form for form in forms_in(browser.get(room).text, room) if form.fields.get("do") in ("cancel", "decline")
    )
    question = form.send(browser).text
    assert "Cancel the game?" in question and f'href="{room}"' in question and status_of(game) == "open"
    yes = next(each for each in forms_in(question, form.path) if "sure" in each.fields)
    assert "You have cancelled" in yes.send(browser, follow=True).text and status_of(game) == "cancelled"


def test_the_rooms_version_changes_with_what_it_shows_and_an_update_keeps_a_message(ada, client):
    game = host(open_seats=2)
    room = f"/games/{game}/"
    versions = [client.get(room, {"pulse": ""}).text]
    ada.post(f"{room}room/", {"do": "invite", "address": "ben@example.org"})
    assert "is invited" not in ada.get(room, headers={"X-Purpose": "refresh"}).text
    assert "is invited" in ada.get(room).text
    for names in ((), ("ben",), ("cleo",)):
        join(game, *names)
        versions.append(client.get(room, {"pulse": ""}).text)
    assert len(set(versions)) == 4
