"""Tests for the making of puzzles, and for `splendor puzzles`."""

import json
from io import StringIO
from itertools import islice

import pytest
from django.core.management import CommandError, call_command

from games.bots.endings import best_defence, forced_win, winning_move
from games.bots.puzzles import puzzle_of, puzzles, same_up_to_payment
from games.bots.puzzles.grading import grade, is_obvious
from games.bots.puzzles.proving import solutions
from games.engine import CLASSIC, Hand, legal_moves, parse, play, winners
from games.records.replay import history_of
from tests.support.endings import movers_view, wins_by_brute_force
from tests.support.positions import gems

SEED = 1  # one whose first puzzles are found early
# Card 43 scores 2 for five red, and 49 scores 2 for five blue.
TABLE = (6, 9, 17, 31, 43, 49, 55, 61, 72, 78, 82, 86)


@pytest.fixture(scope="module")
def records():
    out = StringIO()
    call_command("puzzles", "--count=4", f"--seed={SEED}", stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_each_record_replays_to_a_position_with_one_fastest_win(records):
    assert [record["turns"] for record in records] == [2, 3, 1, 2]
    for record in records:
        win, solution = forced_win(movers_view(history_of(record).state)), parse(record["solution"])
        assert win.turns == record["turns"] <= record["grade"] <= record["turns"] + 2
        assert solution in win.moves
        assert all(same_up_to_payment(move, solution) for move in win.moves)


def test_each_solution_wins_the_real_game_against_the_best_defence(records):
    for record in records:
        state = history_of(record).state
        seat, turns_left = state.mover, record["turns"] - 1
        state = play(state, parse(record["solution"]))
        while not state.over:
            if state.mover == seat:
                state, turns_left = play(state, winning_move(movers_view(state), turns_left)), turns_left - 1
            else:
                state = play(state, best_defence(movers_view(state), turns_left))
        assert winners(state) == (seat,)


def test_a_brute_force_that_knows_the_decks_finds_only_the_solution(records):
    for record in records[::2]:  # the others would take the brute force too long
        state, turns = history_of(record).state, record["turns"]
        moves = [m for m in legal_moves(state) if wins_by_brute_force(play(state, m), state.mover, turns - 1, True)]
        assert moves and all(same_up_to_payment(move, parse(record["solution"])) for move in moves)


def test_the_same_seed_gives_the_same_puzzles(records):
    assert [puzzle.to_record() for puzzle in islice(puzzles(SEED), 1)] == records[:1]


def test_a_puzzle_of_a_chosen_length():
    puzzle = puzzle_of(SEED, 2)
    assert forced_win(movers_view(puzzle.history().state)).turns == puzzle.turns == 2
    with pytest.raises(ValueError, match="1 to 3 turns"):
        puzzle_of(SEED, 4)


@pytest.mark.parametrize("count", [0, -1, 100_001])
def test_the_count_is_limited(count):
    with pytest.raises(CommandError, match="from 1 to 100,000"):
        call_command("puzzles", f"--count={count}")


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("buy 17", "buy 17 pay red red gold noble 7", True),
        ("take red red return white", "take red red return blue", True),
        ("reserve 57", "reserve 57 return gold", True),
        ("reserve 57", "buy 57", False),
        ("take white blue green", "take white blue red", False),
    ],
)
def test_moves_are_the_same_up_to_payment_and_returns(first, second, same):
    assert same_up_to_payment(parse(first), parse(second)) == same


def second_seat(arrange, bonuses, rival=None, **changes):
    return arrange((rival or Hand(), Hand(bonuses=gems(bonuses), points=13)), TABLE, mover=1, **changes)


def test_a_position_is_a_puzzle_only_for_its_fewest_turns(arrange):
    state = second_seat(arrange, "red " * 4)
    assert [solutions(state, turns) for turns in (1, 2, 3)] == [[], [parse("reserve 43")], []]


def test_two_winning_moves_make_no_puzzle(arrange):
    assert not solutions(second_seat(arrange, "red blue " * 5), 1)


def test_a_move_that_would_share_the_win_makes_no_puzzle(arrange):
    bonuses = "red " * 5 + "black " * 7
    assert solutions(second_seat(arrange, bonuses, Hand(points=16), nobles=()), 1) == [parse("buy 72")]
    assert not solutions(second_seat(arrange, bonuses, Hand(points=15), nobles=()), 1)


def test_a_hidden_reserve_makes_no_puzzle(arrange):
    assert not solutions(second_seat(arrange, "red " * 5, Hand(reserved=(1,), blind=(1,)), rules=CLASSIC), 1)


def test_buying_the_best_card_is_too_obvious(arrange):
    assert is_obvious(movers_view(second_seat(arrange, "red " * 5)), parse("buy 43"))
    assert not is_obvious(movers_view(second_seat(arrange, "red " * 4)), parse("reserve 43"))


def test_the_grade_rises_with_the_turns_a_bots_failure_and_a_trap(arrange):
    seen = movers_view(second_seat(arrange, "red " * 5))  # the bot buys card 43
    assert grade(seen, 1, [parse("buy 43")]) == 1
    assert grade(seen, 2, [parse("buy 17")]) == 3
    assert grade(seen, 3, [parse("reserve 72")]) == 5
