"""Hints: who may ask for one, and that the search runs outside any transaction."""

import pytest
from django.db import connection

from games.bots.hints import master_suggestion, quick_suggestion
from games.core.thinking_time import Busy
from games.engine import HOUSE
from games.models import Game, Remark
from games.play import hints
from games.play.game_start import new_game
from tests.support.api import api_client_for
from tests.support.in_process import import_game, last_mail, moves_of, reply, run_due_tasks
from tests.support.page_text import button
from tests.support.scenarios import confirmed_player, link_in, send_new_mail, suggestion_in

OPENING = "take white blue green"


@pytest.fixture(autouse=True)
def searches(monkeypatch):
    """Let the medium bot stand in for the master's search, and return whether each search was in a transaction."""
    in_transaction = []

    def think(function, view, player):
        assert function is master_suggestion
        in_transaction.append(connection.in_atomic_block)
        return quick_suggestion(view)

    monkeypatch.setattr(hints, "think", think)
    return in_transaction


@pytest.mark.django_db(transaction=True)
def test_a_hint_is_worked_out_in_no_transaction_by_mail_or_on_the_page(searches, client):
    import_game(hints=True)
    turn = last_mail("ada")
    reply(turn, "hint")
    assert "A bot would play" in last_mail("ada", "receipt").words
    hints._suggestion.cache_clear()
    assert "move=" in client.post(link_in(turn, "/play/"), {"position": 0, "move": "hint"}).url
    assert searches == [False, False]


@pytest.mark.django_db
def test_a_hint_comes_while_the_master_is_busy_and_asking_again_gives_the_same(monkeypatch):
    def busy(*_args, **_options):
        raise Busy("busy")

    loaded, call = import_game(hints=True), api_client_for("ada")
    monkeypatch.setattr(hints, "think", busy)
    status, hint = call(f"/games/{loaded.game.pk}/hint", {})
    assert (status, hint["position"]) == (200, 0) and "card" in hint["reason"]
    monkeypatch.setattr(hints, "think", None)
    assert call(f"/games/{loaded.game.pk}/hint", {}) == (200, hint)
    assert call(f"/games/{loaded.game.pk}/moves", hint)[0] == 200
    assert call(f"/games/{loaded.game.pk}/hint", {})[1]["error"]["code"] == "not_your_turn"
    assert api_client_for("eve")(f"/games/{loaded.game.pk}/hint", {})[0] == 404


@pytest.mark.django_db
def test_a_bot_game_that_was_begun_by_mail_has_hints(client):
    send_new_mail("new game with two easy bots")
    reply(last_mail("ada", "invitation"), "confirm")
    assert not Game.objects.get().hints
    turn = last_mail("ada", "turn")
    reply(turn, "hint")
    answer = last_mail("ada", "receipt").words
    assert "A bot would play" in answer and "The table sees" not in answer
    assert button(client.get(link_in(turn, "/play/")), move="hint")
    assert "Ask a bot for a move" in client.get(link_in(turn, "/play/") + "guide/").text


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("rivals", "options", "allowed"),
    [
        (["hard"], {"rated": True}, True),  # a game with a bot is never rated
        (["easy", "ben"], {}, False),
        (["easy", "ben"], {"hints": True}, True),
        (["ben"], {"rated": True, "hints": True}, False),
    ],
)
def test_among_people_the_host_chooses_and_a_rated_game_has_no_hints(rivals, options, allowed):
    players = [confirmed_player(name) if name in ("ada", "ben") else name for name in ("ada", *rivals)]
    game = new_game(HOUSE, players, **options).game
    run_due_tasks()
    status, answer = api_client_for("ada")(f"/games/{game.pk}/hint", {})
    assert status == 200 if allowed else answer["error"]["code"] == "no_hints"


@pytest.mark.django_db
def test_a_hint_for_a_position_that_has_passed_is_not_given():
    loaded = import_game(hints=True)
    reply(last_mail("ben"), "plan take green red black")
    reply(last_mail("ada"), "take white blue green\nhint")
    assert len(moves_of(loaded)) == 2
    assert "The table has changed since you asked" in last_mail("ada", "refusal").words
    assert not Remark.objects.exists()


@pytest.mark.django_db
def test_a_hint_is_for_games_that_allow_it_and_the_table_sees_it():
    import_game()
    reply(last_mail("ada"), "hint")
    assert last_mail("ada").kind == "refusal"
    import_game(hints=True)
    reply(last_mail("ada"), "hint")
    assert "A bot would play" in last_mail("ada", "receipt").words
    reply(last_mail("ada"), OPENING)
    assert "Ada asked for a hint" in last_mail("ben").words


@pytest.mark.django_db
def test_a_yes_to_a_hint_is_asked_about_its_move_and_then_plays_it():
    game = import_game(hints=True).game
    reply(last_mail("ada"), "hint")
    hinted = suggestion_in(last_mail("ada"))
    reply(last_mail("ada"), "ok, do that")
    assert "Do you want this move?" in last_mail("ada").subject and not game.moves.exists()
    reply(last_mail("ada"), "yes")
    assert game.moves.get().text == hinted
