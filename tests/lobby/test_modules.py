"""Tests that a module can be chosen wherever a game is set up, and that it is shown and kept from then on."""

import re
from dataclasses import replace

import pytest
from django.test import Client

from games.commands.command_table import SYNTAX
from games.commands.new_game_options import new_game_options
from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.engine import CLASSIC, HOUSE
from games.models import Game, Player
from games.reader.commands.find_commands import find_commands
from games.text import _, use_language
from tests.support.cases import recorded
from tests.support.hosting import host
from tests.support.in_process import import_game, last_mail, mails, reply
from tests.support.module_games import city_beats_points
from tests.support.page_text import press, words
from tests.support.scenarios import confirmed_player, send_new_mail
from tests.support.sign_in import client_of

with_database = pytest.mark.django_db
pytestmark = pytest.mark.sqlite_only


def asked_for(text):
    [command] = find_commands([text], SYNTAX).commands
    assert command.name == "new"
    return new_game_options(command.argument, "ada@example.org")


@pytest.mark.parametrize(
    ("text", "rules", "bots", "people"),
    [
        ("new cities", "house+cities", [], 1),
        ("New classic with Trading Posts", "classic+posts", [], 1),
        ("new posts bot hard", "house+posts", ["hard"], 0),
        ("new bot cities", "house+cities", ["medium"], 0),
        ("new classic+cities 3 players", "classic+cities", [], 2),
        ("new city game with Ben and Cleo", "house+cities", [], 2),
        ("new game with Ben, Cities please", "house+cities", [], 1),
        ("Let's play Cities", "house+cities", [], 1),
        ("Can we start a game with the trading posts expansion? Two easy bots.", "house+posts", ["easy", "easy"], 0),
        ("new game without cities", "house", [], 1),
        ("new base game", "house", [], 1),
        ("new game with Emily Post", "house", [], 1),
        ("new game with Ben and Post", "house", [], 2),
        ("new game with Emily Post and cities", "house+cities", [], 1),
        ("new game with cities@example.org", "house", [], 1),
        ("جدید کلاسیک شهر ها", "classic+cities", [], 1),
        ("بازی جدید با تجارتخانه‌ها و ربات سخت", "house+posts", ["hard"], 0),
        ("یک بازی جدید با افزونه‌ی شهرها شروع کن", "house+cities", [], 1),
        ("بیا شهرها بازی کنیم", "house+cities", [], 1),
        ("بازی جدید با شهرام و شهرزاد", "house", [], 2),
    ],
)
def test_a_request_is_read_as_people_write_it(text, rules, bots, people):
    game = asked_for(text)
    assert (game.rules.name, game.bots, game.open_seats + len(game.friends)) == (rules, bots, people)


@pytest.mark.parametrize("text", ["New post", "New city!", "New city, new job", "New posts on my blog"])
def test_news_asks_for_no_game(text):
    assert not find_commands([text], SYNTAX).commands


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("new cities and posts", "only one module"),
        ("بازی جدید با شهرها و تجارت‌خانه‌ها", "only one module"),
        ("new game with the expansion", "did not say which"),
        ("new game with strongholds", "cannot be played here"),
    ],
)
def test_an_unclear_module_is_refused_with_what_to_write(text, why):
    with pytest.raises(Declined, match=f"{why}.*new game with cities"):
        asked_for(text)


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("module", ["cities", "posts"])
def test_the_examples_that_we_give_are_understood(language, module):
    with use_language(language):
        assert asked_for(_(f"new game with {module}")).rules.module == module


@with_database
def test_a_mail_sets_up_a_game_whose_invitation_explains_the_module():
    send_new_mail("new cities and posts", cc="ben@example.org")
    assert "only one module" in last_mail("ada").words and not Game.objects.exists()
    send_new_mail("new cities", cc="ben@example.org")
    assert "House rules with Cities" in last_mail("ada").words
    reply(last_mail("ada"), "confirm")
    assert "Three cities take the place of the nobles" in last_mail("ben", "invitation").words
    reply(last_mail("ben"), "accept")
    assert len(load_game(Game.objects.get().pk).state.objectives) == 3


@with_database
def test_two_modules_are_refused_in_a_reply_too():
    import_game()
    reply(last_mail("ada"), "new posts cities bot")
    assert "only one module" in last_mail("ada").words and Game.objects.count() == 1


@with_database
@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({}, HOUSE),
        ({"module": "none", "rules": "classic"}, CLASSIC),
        ({"module": "posts", "nobles_dealt": "5"}, replace(HOUSE, module="posts", nobles_dealt=5)),
        ({"module": "cities", "nobles_dealt": "5", "nobles_come_together": "no"}, HOUSE.with_module("cities")),
        ({"module": "cities", "rules": "classic", "gold_limit": "2"}, replace(CLASSIC, module="cities", gold_limit=2)),
    ],
)
def test_the_form_combines_a_module_with_the_rules_that_apply_under_it(fields, rules):
    assert Game.objects.get(pk=host(open_seats="1", **fields)).rules == rules.to_data()


@with_database
def test_the_form_refuses_an_unknown_module():
    page = client_of(confirmed_player("ada")).post("/new/", {"open_seats": "1", "module": "orient"})
    assert "Choose one from the list" in words(page) and not Game.objects.exists()


@with_database
def test_the_lobby_the_waiting_room_and_my_games_name_the_module():
    game = host(open_seats="1", public="on", module="cities")
    ada = client_of(confirmed_player("ada"))
    assert "House rules with Cities" in words(client_of(confirmed_player("ben")).get("/lobby/"))
    room = ada.get(f"/games/{game}/")
    assert "you must meet one to win" in words(room) and "nobles are dealt" not in words(room)
    assert "you must meet one to win" in words(room, '<p id="module"', "</p>")  # in sight, not only in the fold
    assert "Three cities are dealt" in words(ada.get(re.search(r'href="(/rules/\?[^"]+)"', room.text)[1]))
    assert "Trading Posts" not in words(ada.get("/my-games/"))
    import_game(recorded(2, "house+posts"))
    listed = words(ada.get("/my-games/"))
    assert "Cities" in listed and "Trading Posts" in listed


@with_database
def test_a_visitor_plays_a_module_against_a_bot_with_one_tap():
    client = Client()
    assert "cannot be played here" in press(client, client.get("/"), {"module": "orient"}, level="easy").text
    assert not Player.objects.exists()
    press(client, client.get("/"), {"module": "posts"}, level="easy")
    assert Game.objects.get().rule_set.name == "house+posts"


@with_database
def test_a_rematch_keeps_the_module_and_deals_its_own_cities():
    record = city_beats_points()
    old = import_game(record, played=-1)
    reply(last_mail("ben", "turn"), record["moves"][-1])
    for name in ("ada", "ben"):
        reply(mails(name, "result")[0], "rematch")
    new = Game.objects.get(rematch_of=old.game)
    assert new.rules == old.game.rules and len(new.deal["cities"]) == 3 and new.deal != old.game.deal
