"""That the reason for a move is true at the table, and that the master's hint finds a win."""

from random import Random

import pytest

from games.bots import hints
from games.bots.hints import Suggestion
from games.bots.lesson.script import prepared_game
from games.bots.purposes import purpose_of
from games.engine import CLASSIC, Buy, legal_moves, parse, play, view
from games.engine.prices import missing_bonuses, shortfall
from games.text.purposes import why
from tests.support import positions
from tests.support.cases import history_of, recorded


def seen_at(position):
    state = prepared_game().states[position]
    return view(state, state.mover)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (0, "take blue green red", "It collects for card 34 (black), and leaves you 1 token short."),
        (4, "buy 23", "With its green discount you can then afford card 34 (black)."),
        (0, "reserve 75", "It keeps a card that only you can buy."),
        (42, "buy 39", "It brings noble 2, and takes you to 12 points."),
        (44, "buy 64", "It takes you to 15 points. The game ends with this round."),
        (45, "reserve deck 1", "This is your last turn, and no other move looked better."),
        (43, "reserve 64", "Otherwise Ada could buy card 64 and reach 15 points."),
    ],
)
def test_a_reason_names_what_the_move_does(position, move, reason):
    seen, played = seen_at(position), parse(move)
    assert reason in why(Suggestion(played, purpose_of(seen, played)), ["Ada", "Ben"])


@pytest.mark.parametrize(("players", "rules"), [(2, "house"), (3, "classic"), (4, "house")])
def test_every_fact_of_a_reason_holds_in_the_real_game_and_names_no_hidden_card(players, rules):
    chance = Random(1)
    for state in history_of(recorded(players, rules)).states[:-1]:
        seen, moves = view(state, state.mover), legal_moves(state)
        for move in {*chance.sample(moves, min(3, len(moves))), *(each for each in moves if isinstance(each, Buy))}:
            purpose, hand = purpose_of(seen, move), play(state, move).hands[state.mover]
            assert why(Suggestion(move, purpose), "ABCD")
            if purpose.gain:
                assert purpose.gain.points == hand.points
            if purpose.target:
                assert purpose.target.card in (*seen.table, *seen.hands[seen.mover].reserved)
                assert purpose.target.shortfall == shortfall(hand, purpose.target.card, state.rules)
            if purpose.noble:
                assert purpose.noble[1] == missing_bonuses(hand, purpose.noble[0])
            if purpose.denial:
                assert not shortfall(state.hands[purpose.denial.seat], move.card, state.rules)


def test_the_masters_hint_takes_a_proved_win_and_is_the_same_each_time(monkeypatch):
    monkeypatch.setattr(hints, "SIMULATIONS", 50)
    hint = hints.master_suggestion(seen_at(44))
    assert (hint.wins_in, play(seen_at(44), hint.move).points[0] >= 15) == (1, True)
    assert "nobody can take the win from you" in why(hint, ["Ada", "Ben"])
    assert hints.master_suggestion(seen_at(10)) == hints.master_suggestion(seen_at(10))


def test_the_reason_names_the_noble_that_the_move_chooses():
    bonuses = "white " * 3 + "blue " * 4 + "black " * 4 + "red " * 2
    seen = view(positions.position(CLASSIC, bonuses=bonuses, nobles=(9, 10)), 0)
    assert [purpose_of(seen, Buy(1, noble=noble)).gain.nobles for noble in (9, 10)] == [(9,), (10,)]
