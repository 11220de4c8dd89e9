"""Tests for matches between bots and their statistics."""

from itertools import count

import pytest

from games.bots.arena import Match, SideResult, play_match, score, turns_to_win
from games.engine import CLASSIC, HOUSE
from tests.support.positions import WITH_CITIES, WITH_POSTS


def match_results(*match, games):
    return list(play_match(Match(*match), games, count().__next__))


def test_a_seed_gives_the_same_match_and_another_seed_another():
    first, again, other = (match_results("easy", "greedy", HOUSE, 2, seed, games=2) for seed in (1, 1, 2))
    assert first == again != other


def test_swapping_seats_gives_equal_players_equal_scores():
    games = match_results("greedy", "greedy", CLASSIC, 3, 1, games=6)
    assert score([game.challenger for game in games]).value == pytest.approx(1 / 3)


@pytest.mark.parametrize("rules", [HOUSE, CLASSIC, WITH_CITIES, WITH_POSTS])
def test_medium_beats_greedy_and_finishes_in_under_40_rounds(rules):
    games = match_results("medium", "greedy", rules, 2, 1, games=12)
    assert score([game.challenger for game in games]).value >= 0.7
    assert max(game.rounds for game in games) < 40


def test_the_interval_is_wilsons():
    showings = [SideResult(share, None, []) for share in [1] * 81 + [0] * 182]
    assert score(showings) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)


def test_turns_are_counted_only_in_games_won():
    lost = SideResult(0, None, [])
    assert turns_to_win([SideResult(1, 26, []), lost, SideResult(1, 30, [])]).value == 28
    assert turns_to_win([lost, lost]) is None
