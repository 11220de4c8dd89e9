"""Tests for the solver of endings: positions that a player could read, and comparisons with a brute force."""

from collections import Counter

import pytest

from games.bots.endings import TooHard, best_defence, forced_win, winning_move, wins_within
from games.bots.endings.choices import defences
from games.bots.endings.position import position_of, setting_of
from games.bots.endings.search import Search
from games.bots.endings.steps import play_step
from games.engine import CLASSIC, HOUSE, Ending, Hand, Illegal, legal_moves, parse, play, view
from games.engine.state import ROUND_LIMIT
from tests.support.endings import after_rivals_move, movers_view, small_ending, wins_by_brute_force
from tests.support.positions import gems

# Card 43 scores 2 for five red, 49 scores 2 for five blue, and 72 scores 4 for seven black.
TABLE = (6, 9, 17, 31, 43, 49, 55, 61, 72, 78, 82, 86)


def hand(points, bonuses="", tokens="", **fields):
    return Hand(tokens=gems(tokens), bonuses=gems(bonuses), points=points, **fields)


def answer(state, turns=3):
    win = forced_win(movers_view(state), turns)
    return win and (win.turns, [str(move) for move in win.moves])


def test_the_second_seat_wins_by_reaching_15_points(arrange):
    state = arrange((hand(14), hand(13, "red " * 5)), TABLE, mover=1)
    assert answer(state) == (1, ["buy 43"])


def test_the_first_seat_must_outscore_the_answer(arrange):
    assert answer(arrange((hand(13, "red " * 5), hand(12, "blue " * 5)), TABLE), 1) == (1, ["buy 43"])
    assert answer(arrange((hand(13, "red " * 5), hand(12, "black " * 7)), TABLE), 1) is None


@pytest.mark.parametrize(
    ("rules", "rivals_cards", "wins"), [(HOUSE, (1, 2), False), (CLASSIC, (1, 2), True), (CLASSIC, (), False)]
)
def test_a_tie_wins_only_where_fewer_cards_break_it(arrange, rules, rivals_cards, wins):
    state = arrange((hand(13, "red " * 5), hand(13, "blue " * 5, cards=rivals_cards)), TABLE, rules=rules)
    assert bool(answer(state, 1)) == wins


def test_the_card_that_turns_up_may_save_the_rival(arrange):
    rival = hand(12, "white " * 6)  # nothing on the table, but card 46 would score 3
    assert answer(arrange((hand(13, "red " * 5), rival), TABLE), 1) is None
    assert answer(arrange((hand(13, "red " * 5, cards=(46,)), rival), TABLE), 1) == (1, ["buy 43"])


def test_a_blind_reserve_could_be_any_unseen_card_of_its_level(arrange):
    mover, rival = hand(13, "red " * 5), hand(11, "blue " * 7, reserved=(71,))  # card 80 would score 4
    assert answer(arrange((mover, rival), TABLE), 1) == (1, ["buy 43"])
    assert answer(arrange((mover, rival._replace(blind=(71,))), TABLE), 1) is None


def test_a_card_is_reserved_where_the_rival_could_take_it_away(arrange):
    state = arrange((hand(0), hand(13, "red " * 4)), TABLE, mover=1)
    assert answer(state) == (2, ["reserve 43"])
    assert answer(state, 1) is None
    seen = movers_view(state)
    assert winning_move(seen) == parse("reserve 43")
    assert wins_within(seen, parse("reserve 43"), 2)
    assert not wins_within(seen, parse("take red red"), 2)


def test_a_rival_who_cannot_reserve_cannot_block(arrange):
    state = arrange((hand(0, reserved=(71, 73, 74)), hand(13, "red " * 3)), TABLE, mover=1, rules=CLASSIC)
    assert answer(state) == (2, ["take red red"])


def test_a_lead_is_enough_in_the_last_round_of_all(arrange):
    state = arrange((hand(3), hand(2, "red " * 5)), TABLE, mover=1, round=ROUND_LIMIT)
    assert answer(state) == (1, ["buy 43"])


def test_a_pass_wins_when_the_rival_must_pass_too(stuck):
    leader, rival = stuck.hands[0]._replace(points=1), stuck.hands[1]._replace(reserved=(84, 88, 90))
    assert answer(stuck._replace(hands=(leader, rival))) == (1, ["pass"])
    assert answer(stuck._replace(hands=(leader, stuck.hands[1]))) is None


def test_the_best_defence_takes_the_card_away(arrange):
    state = arrange((hand(0), hand(13, "red " * 5)), TABLE)
    assert str(best_defence(movers_view(state), 1)) == "reserve 43"


def test_a_lost_defender_still_scores(arrange):
    state = arrange((hand(15), hand(3, "blue " * 5)), TABLE, mover=1)
    assert str(best_defence(movers_view(state), 0)) == "buy 49"


def test_the_opening_is_dismissed_without_a_search(opening):
    assert forced_win(movers_view(opening), budget=3) is None


def test_a_search_stops_at_its_budget(arrange):
    with pytest.raises(TooHard):
        forced_win(movers_view(arrange((hand(0), hand(13, "red " * 4)), TABLE, mover=1)), budget=5)


def test_bad_questions_are_refused(opening):
    seen, finished = movers_view(opening), movers_view(opening._replace(ending=Ending.POINTS))
    assert forced_win(finished) is None
    with pytest.raises(ValueError, match="1 to 3 turns"):
        forced_win(seen, 4)
    with pytest.raises(ValueError, match="another seat"):
        best_defence(seen, 1, attacker=0)
    with pytest.raises(Illegal):
        wins_within(seen, parse("pass"), 1)
    with pytest.raises(Illegal):
        best_defence(finished, 1)


def test_the_solvers_steps_lead_to_the_engines_positions(states):
    def comparable(position):
        seats = tuple(seat._replace(hidden=tuple(sorted(seat.hidden))) for seat in position.seats)
        return position._replace(seats=seats)

    for state in states[::16]:
        attacker = next(seat for seat in state.playing if seat != state.mover)
        if len(state.hands[state.mover].blind) > 1:  # too many faces to try
            state = state._replace(hands=tuple(hand._replace(blind=()) for hand in state.hands))
        seen = view(state, attacker)
        position, setting = position_of(seen, attacker), setting_of(seen, attacker, shared_wins_count=False)
        reached = [after for step in defences(position, setting) for after in play_step(position, step, setting)]
        expected = [position_of(after, attacker) for after in set(after_rivals_move(seen))]
        assert set(map(comparable, reached)) == set(map(comparable, expected))


@pytest.mark.parametrize(("players", "turns", "endings"), [(2, 2, 70), (2, 3, 150), (3, 2, 40), (4, 1, 40)])
def test_the_solver_agrees_with_a_brute_force(players, turns, endings):
    found = Counter()
    for seed in range(endings):
        seen = movers_view(small_ending(seed + 1000 * turns, players, face_up=6 - turns, in_decks=2, in_bank=6 - turns))
        needed = next((n for n in range(1, turns + 1) if wins_by_brute_force(seen, seen.mover, n)), None)
        win = forced_win(seen, turns)
        assert (win and win.turns) == needed, seed
        found[needed] += 1
        if win and needed < 3:
            moves = [m for m in legal_moves(seen) if wins_by_brute_force(play(seen, m), seen.mover, needed - 1)]
            assert list(win.moves) == moves, seed
    assert found.keys() == {None, *range(1, turns + 1)}


def test_with_open_decks_and_shared_wins_it_agrees_too():
    for seed in range(100):
        state = small_ending(seed)
        search = Search(state, state.mover, 100_000, shared_wins_count=True)
        assert search.wins(2) == wins_by_brute_force(state, state.mover, 2, shared=True), seed


def test_no_defence_holds_out_longer_than_the_best():
    for seed in range(60):
        seen = movers_view(small_ending(seed, face_up=3, in_decks=1, in_bank=3))
        attacker = next(seat for seat in seen.playing if seat != seen.mover)

        def turns_survived(move, seen=seen, attacker=attacker):
            return sum(not wins_by_brute_force(play(seen, move), attacker, turns) for turns in (0, 1))

        assert turns_survived(best_defence(seen, 1)) == max(map(turns_survived, legal_moves(seen))), seed
