"""Tests that the table page tells a player what their mail tells, to nobody else, and only while it is true."""

import re
from html import unescape

import pytest

from games.core import links
from tests.support.in_process import import_game, last_mail, reply

pytestmark = pytest.mark.django_db
OPENING = "take white blue green"


@pytest.fixture
def notices(client):
    def notices_of(seat):
        page = client.get(links.seat(seat)).text
        part = page[page.index('id="notices"') : page.index('class="room"')]
        return " ".join(unescape(re.sub("<[^>]*>", "", text)) for text in re.findall("<p data-tell>(.*)</p>", part))

    return notices_of


def test_a_refused_undo_is_told_to_the_asker_until_the_next_move(notices):
    ada, ben = import_game().seats
    reply(last_mail("ada"), "reserve 31")
    reply(last_mail("ada", "turn"), "undo")
    assert notices(ada) == "" and notices(ben).startswith("Ada asks for an undo: Ada reserved card 31")
    reply(last_mail("ben", "undo"), "disagree")
    assert (notices(ada), notices(ben)) == ("Ben said no to the undo. The move stands.", "")
    reply(last_mail("ben", "turn"), OPENING)
    assert notices(ada) == ""


def test_a_dropped_plan_is_told_with_its_cause_until_its_player_moves(notices):
    ada, ben = import_game().seats
    reply(last_mail("ben"), "plan reserve 31")
    reply(last_mail("ada"), "reserve 31")
    assert notices(ben).startswith("No choice of your plan was legal, so the plan was dropped. “reserve 31”: ")
    assert notices(ben).partition("dropped. ")[2] in " ".join(last_mail("ben", "turn").text.split())
    assert notices(ada) == ""
    reply(last_mail("ben", "turn"), OPENING)
    assert notices(ben) == ""


def test_a_plan_that_an_undo_dropped_is_told_until_there_is_a_new_one(notices, client):
    ada, ben = import_game().seats
    reply(last_mail("ada"), OPENING)
    reply(last_mail("ada", "turn"), "plan take red red")
    client.post(links.seat(ada), {"move": "undo", "position": 1})
    assert (notices(ada), notices(ben)) == ("Your plan was made for another table, so it was dropped.", "")
    client.post(links.seat(ada), {"move": OPENING, "position": 2})
    assert notices(ada) == ""


def test_a_move_by_plan_is_named_as_one_only_to_its_player(client):
    loaded = import_game()
    reply(last_mail("ben"), "plan take red red")
    reply(last_mail("ada"), OPENING)
    pages = [client.get(url).text for url in (*map(links.seat, loaded.seats), links.game(loaded.game.pk))]
    assert ["That was your plan." in page for page in pages] == [False, True, False]


def test_a_nudge_and_a_timeout_are_told_during_their_turn(notices, clock):
    ada = import_game().seats[0]
    reply(last_mail("ben"), "nudge")
    assert notices(ada) == "Ben sends you a friendly nudge."
    clock.live(step=6 * 3600, days=3, hours=6)
    reply(last_mail("ben", "turn"), "reserve deck 1")
    assert notices(ada) == "Your time ran out. A stand-in moved for you."
    reply(last_mail("ada", "turn"), "reserve deck 1")
    assert notices(ada) == ""


@pytest.mark.parametrize("answer", ["say Hi", OPENING])
def test_chat_is_new_until_the_player_speaks_or_moves(notices, answer):
    ada, ben = import_game().seats
    reply(last_mail("ben"), "say Hello")
    assert (notices(ada), notices(ben)) == ("Ben Hello", "")
    reply(last_mail("ada", "turn"), answer)
    assert notices(ada) == ""


def test_a_refresh_leaves_a_receipt_for_the_page_that_asked(client):
    link = links.seat(import_game().seats[1])
    client.post(link, {"move": "nudge", "position": 0})
    assert "will get a nudge" not in client.get(link, headers={"X-Purpose": "refresh"}).text
    assert "will get a nudge" in client.get(link).text


def test_a_pick_outlasts_a_rivals_move_but_not_the_players_own(client):
    ben = links.seat(import_game().seats[1])
    reply(last_mail("ada"), OPENING)
    assert 'value="take red red">Confirm' in client.get(ben, {"move": "take red", "tap": "pile-3", "at": 0}).text
    reply(last_mail("ben", "turn"), "reserve 31")
    page = client.get(ben, {"move": "take red red", "at": 1}).text
    assert "picked for an earlier turn" in page and 'value="take red red"' not in page


@pytest.mark.parametrize("tap", ["pile-5", "card-0", "deck-9", "return-1", "noble-999", "instead", "x" * 999, "pile-²"])
def test_a_tap_that_makes_no_sense_changes_nothing(client, tap):
    page = client.get(links.seat(import_game().seats[0]), {"move": OPENING, "tap": tap})
    assert f'value="{OPENING}">Confirm' in page.text
