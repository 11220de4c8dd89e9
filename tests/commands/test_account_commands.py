"""Tests of the commands that reach beyond one table: in the lobby, for new games, for lists and for mail itself."""

import re

import pytest

from games.core.loaded_game import load_game
from games.engine import HOUSE
from games.lobby import hosting
from games.lobby.seat_list import seat_list
from games.models import Game, Player
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, send_new_mail

pytestmark = pytest.mark.django_db


def player(name):
    return Player.objects.get(email=f"{name}@example.org")


def invite(*names):
    addresses = [f"{name}@example.org" for name in names]
    loaded = hosting.host_game(confirmed_player("ada"), HOUSE, addresses, [], 0, client="test")
    run_due_tasks()
    return loaded.game.pk


def newest_game():
    return load_game(Game.objects.latest("created_at").pk)


def test_settings_beside_an_acceptance_are_all_followed_and_answered_in_the_new_language():
    game = invite("ben")
    reply(last_mail("ben"), "Sure, count me in!\nname Benji\ntime zone Tehran\nlanguage فارسی\nhelp\nnudge")
    assert (load_game(game).names, player("ben").time_zone) == (["Ada", "Benji"], "Asia/Tehran")
    assert last_mail("ben", "start").message["Content-Language"] == "fa"
    answer = last_mail("ben", "help").words
    assert "تلنگر" in answer.partition("◇")[0] and "Your" not in answer


@pytest.mark.parametrize("line", ["help", "time zone Berlin", "vacation 3 days", "games", "name Benedict"])
def test_an_invitee_can_use_the_account_before_answering_and_stays_nameless_to_the_host(line):
    game = invite("ben")
    reply(last_mail("ben"), line)
    assert last_mail("ben").kind in ("help", "receipt") and "→ accept" in last_mail("ben").words
    loaded = load_game(game)
    assert [seat.label for seat in seat_list(loaded, loaded.game.host)] == ["Ada", "ben@example.org"]


def test_a_sentence_declines_and_a_doubt_does_not_accept():
    game = invite("ben", "cleo")
    reply(last_mail("ben"), "Sounds fun, but I'm too busy right now.\nhelp")
    reply(last_mail("cleo"), "Count me in, but only if Ben plays")
    assert [seat.accepted for seat in load_game(game).seats] == [True, False]
    assert (last_mail("ben").kind, last_mail("cleo").kind) == ("help", "refusal")


def test_a_second_acceptance_hears_that_the_game_has_begun():
    invite("ben")
    for _ in range(2):
        reply(last_mail("ben", "invitation"), "Sure, count me in!")
    assert "has begun already" in last_mail("ben").words


def test_an_acceptance_beside_a_move_is_not_dropped_in_silence():
    import_game()
    reply(last_mail("ada"), "accept\ntake red red")
    assert "“accept” is for a game that has not begun" in last_mail("ada").words


@pytest.mark.parametrize(
    ("text", "bots", "size", "rules"),
    [
        ("a new game against the hard bot, classic rules please", ["hard"], 2, "classic"),
        ("Could you start a game with a hard bot and an easy bot?", ["hard", "easy"], 3, "house"),
        ("I'd like a 4 player game with two easy bots", ["easy", "easy"], 4, "house"),
        ("New game please. Two bots, one easy and one hard.", ["easy", "hard"], 3, "house"),
        ("Please set up a game with Ben and the computer", ["medium"], 3, "house"),
        ("یه بازی جدید با ربات سخت، قوانین کلاسیک لطفا", ["hard"], 2, "classic"),
    ],
)
def test_a_sentence_to_the_service_asks_for_a_game(text, bots, size, rules):
    send_new_mail(f"{text}\n\nAda\nada@work.example")
    loaded = newest_game()
    assert [seat.bot for seat in loaded.seats[1:]] == bots
    assert (loaded.game.size, loaded.game.rule_set.name) == (size, rules)
    assert (last_mail("ada").kind, player("ada").language) == ("invitation", "en" if text.isascii() else "fa")


def test_a_sentence_in_a_reply_starts_a_game_beside_a_move():
    old = import_game()
    reply(last_mail("ada"), "take red red\n\nAlso, a new game against the hard bot, classic rules, 2 days per move")
    game = newest_game().game
    assert (game.status, game.rule_set.name, game.seconds_per_move) == ("running", "classic", 2 * 86400)
    assert moves_of(old) == ["take red red"] and last_mail("ada", "turn").game == game.pk


def test_a_reply_invites_the_friends_in_cc_and_says_what_is_wrong():
    import_game()
    turn = last_mail("ada")
    reply(turn, "new game with the expert bot")
    assert "A bot is easy, medium, hard or master" in last_mail("ada").words
    reply(turn, "Let's start a new game with Cleo", Cc="Cleo <cleo@example.org>, ada@example.org")
    assert "cleo@example.org" in last_mail("ada", "receipt").words
    reply(last_mail("cleo", "invitation"), "I'd love to!")
    assert (sorted(newest_game().names), newest_game().game.status) == (["Ada", "Cleo"], "running")


def test_games_lists_those_that_wait_first_and_opens_none_of_the_others():
    theirs, mine, open_game = import_game(played=1), import_game(), invite("cleo")
    reply(last_mail("ada", "start"), "Which games am I in?")
    answer = last_mail("ada")
    assert re.findall(r"^• (\w{4})[,:]", answer.text, re.MULTILINE) == [
        mine.game.pk[:4],
        theirs.game.pk[:4],
        open_game[:4],
    ]
    assert "with Ben: your turn, until" in answer.words
    both_parts = answer.text + answer.html
    assert mine.game.pk not in both_parts and open_game not in both_parts
    assert set(re.findall(r"play\+[\w-]+@[\w.]+", both_parts)) <= {answer.reply_to}
    assert len(set(re.findall(r"/play/([\w-]+)/", both_parts))) == 1


def test_history_shows_a_hidden_card_only_to_its_owner():
    loaded = import_game()
    reply(last_mail("ada"), "reserve deck 1")
    card = load_game(loaded.game.pk).state.hands[0].reserved[0]
    for name in ("ada", "ben"):
        reply(last_mail(name), "history")
    assert f"Round 1: Ada reserved card {card}" in last_mail("ada").words
    assert "Round 1: Ada reserved a hidden card" in last_mail("ben").words


def test_unsubscribe_stops_turn_mails_and_subscribe_brings_the_waiting_one():
    import_game()
    reply(last_mail("ben"), "Please unsubscribe me")
    reply(last_mail("ada"), "take red red")
    assert not mails("ben", "turn") and "switched off" in last_mail("ben").words
    for _ in range(2):
        reply(last_mail("ben"), "subscribe")
    assert len(mails("ben", "turn")) == 1 and "switched on" in last_mail("ben").words


def test_a_refused_vacation_is_answered_past_the_limit_once_a_day(clock):
    loaded = import_game()
    turn = last_mail("ada")
    loaded.game.seats.update(answers=10)
    for line in ("board", "vacation 200 days", "vacation until 31 Feb"):
        reply(turn, line)
    assert len(mails("ada")) == 2 and "at most 90 days" in last_mail("ada").words
    clock.skip(days=1, minutes=1)
    reply(turn, "vacation 200 days")
    assert len(mails("ada", "refusal")) == 2


def test_an_out_of_office_note_starts_no_vacation_but_a_player_who_asks_gets_one(clock):
    import_game()
    reply(last_mail("ada"), "I am on vacation until 20 Jan.\nFor urgent matters please contact Jo.")
    assert player("ada").away_until is None and "→ vacation until 20 Jan" in last_mail("ada").words
    reply(last_mail("ada"), "I'm on vacation until 20 Jan. Could you let the stand-in play for me?")
    assert (player("ada").away_until.day, player("ada").away_stand_in) == (20, True)
    reply(last_mail("ben"), "vacation 1 month")
    assert player("ben").away_until is not None
