"""The solver under Cities and Trading Posts: positions that a player could read, and comparisons with a brute force."""

from collections import Counter

import pytest

from games.bots.endings import TooHard, forced_win, wins_within
from games.bots.endings.search import Search
from games.engine import Hand, legal_moves, parse, play
from tests.support.endings import movers_view, small_module_ending, wins_by_brute_force
from tests.support.positions import WITH_CITIES, WITH_POSTS, gems, position

# Card 43 is white and scores 2 for five red, 49 scores 2 for five blue, and 72 scores 4 for seven black.
# City 3 asks for 12 points and six cards of a colour; cities 8 and 13 ask for more colours than these hands have.
TABLE = (6, 9, 17, 31, 43, 49, 55, 61, 72, 78, 82, 86)


def hand(points, bonuses="", tokens="", **fields):
    return Hand(tokens=gems(tokens), bonuses=gems(bonuses), points=points, **fields)


def seen(rules, *hands, mover=1):
    return movers_view(position(rules, table=TABLE, mover=mover)._replace(hands=hands))


def answer(view, turns=3):
    win = forced_win(view, turns)
    return win and (win.turns, [str(move) for move in win.moves])


def test_15_points_win_nothing_without_a_city():
    view = seen(WITH_CITIES, hand(0), hand(14, "red " * 5))
    assert answer(view) is None
    assert not wins_within(view, parse("buy 43"), 3)


def test_a_city_wins_against_more_points():
    assert answer(seen(WITH_CITIES, hand(20), hand(10, "red " * 6))) == (1, ["buy 43"])


def test_the_first_seat_must_outscore_only_a_rival_who_meets_a_city_too():
    first = hand(10, "red " * 6)
    assert answer(seen(WITH_CITIES, first, hand(14, "blue " * 4, "blue"), mover=0), 1)
    assert answer(seen(WITH_CITIES, first, hand(11, "blue " * 6), mover=0), 1) is None


def test_a_card_is_reserved_for_a_city_in_two_turns():
    assert answer(seen(WITH_CITIES, hand(0), hand(10, "white " * 5, "red " * 4)))[0] == 2


def test_the_points_of_a_post_count_toward_a_win():
    own = hand(11, "black black black white", "red " * 5)  # card 43 opens post 2, and post 5 gives a point for it
    assert answer(seen(WITH_POSTS, hand(0), own), 1) is None
    assert answer(seen(WITH_POSTS, hand(0), own._replace(points=12)), 1) == (1, ["buy 43"])


def test_a_rivals_gold_may_pay_for_two():
    first, rival = hand(13, "red " * 5), hand(11, "blue blue blue black", "gold gold gold")
    assert answer(seen(WITH_POSTS.with_module(None), first, rival, mover=0), 1) == (1, ["buy 43"])
    assert answer(seen(WITH_POSTS, first, rival, mover=0), 1) is None


def test_a_modules_search_stops_at_its_budget():
    with pytest.raises(TooHard):
        forced_win(seen(WITH_CITIES, hand(0), hand(10, "white " * 5, "red " * 4)), budget=10)


def test_the_base_games_search_refuses_a_module():
    with pytest.raises(ValueError, match="only the base game"):
        Search(position(WITH_POSTS), 0, 100)


@pytest.mark.parametrize("module", ["cities", "posts"])
@pytest.mark.parametrize(("players", "turns", "endings"), [(2, 2, 60), (3, 1, 50), (4, 1, 15)])
def test_the_solver_agrees_with_a_brute_force(module, players, turns, endings):
    found = Counter()
    for seed in range(endings):
        view = movers_view(small_module_ending(seed, module, players, face_up=6 - turns, in_decks=2, in_bank=5 - turns))
        needed = next((n for n in range(1, turns + 1) if wins_by_brute_force(view, view.mover, n)), None)
        win = forced_win(view, turns)
        assert (win and win.turns) == needed, seed
        found[needed] += 1
        if win:
            moves = [m for m in legal_moves(view) if wins_by_brute_force(play(view, m), view.mover, needed - 1)]
            assert list(win.moves) == moves, seed
    assert found.keys() == {None, *range(1, turns + 1)}
