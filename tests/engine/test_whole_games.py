"""Tests that replay recorded games, and that check undos, resignations and closing."""

import json
import subprocess
import sys

import pytest

from games.engine import BrokenHistory, Buy, Cause, Ending, Refusal, winners
from games.records.replay import replay_summary
from tests.support.cases import history_of, lines_of, recorded

GAMES = lines_of("games") + lines_of("expansions/games")


@pytest.mark.parametrize("number", range(len(GAMES)))
def test_a_recorded_game_replays_to_its_result(number):
    game = GAMES[number]
    result = replay_summary(history_of(game))
    assert result["moves"] == game["moves"]
    assert json.loads(json.dumps(result["after"])) == game["expect"]["after"]
    assert (list(result["points"]), list(result["winners"])) == (game["expect"]["points"], game["expect"]["winners"])


@pytest.mark.parametrize("folder", ["", "expansions/"])
def test_every_recorded_illegal_move_is_refused_with_legal_ones_to_offer(folder):
    for case in lines_of(f"{folder}illegal"):
        history = history_of(lines_of(f"{folder}games")[case["game"]], case["after"])
        with pytest.raises(Refusal) as refusal:
            history.then(case["move"])
        assert refusal.value.likely or history.state.over, case
        for move in refusal.value.likely:
            assert history.check(str(move)) == move


def test_an_undo_is_one_more_entry_that_restores_a_position():
    history = history_of(recorded(), 3).then("undo to 1")
    assert (history.position, history.state, history.standing()) == (4, history.states[1], [1])
    assert (history.last_move_of(0), history.last_move_of(1)) == (1, None)


@pytest.mark.parametrize("entries", [["undo to 3"], ["resign seat 1", "undo to 2"], ["resign seat 7"], ["close"] * 2])
def test_an_entry_that_is_no_turn_is_checked_too(entries):
    with pytest.raises(BrokenHistory) as broken:
        history_of(recorded(3), 3).replay(entries)
    assert broken.value.number == 3 + len(entries)


def test_a_closed_game_has_no_winner():
    state = history_of(recorded(), 30).then("close").state
    assert (state.ending, winners(state)) == (Ending.CLOSED, ())


@pytest.mark.parametrize("text", ["resign seat 1", "undo to 0", "close"])
def test_a_player_cannot_type_an_entry_that_is_no_turn(text):
    with pytest.raises(Refusal) as refusal:
        history_of(recorded(), 2).check(text)
    assert refusal.value.cause in (Cause.NOT_A_MOVE, Cause.UNKNOWN_WORD)


def test_positions_and_hands_unpack_as_they_always_have():
    state = history_of(recorded(2, "house+cities")).state
    assert state._fields == ("rules", "bank", "table", "decks", "nobles", "hands", "mover", "round", "passes", "ending")
    assert state.hands[0]._fields == ("tokens", "bonuses", "cards", "reserved", "blind", "nobles", "points", "out")
    assert str(Buy(17, None, 7)) == "buy 17 noble 7"


def test_the_engine_imports_no_django():
    code = "import sys, games.engine; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
