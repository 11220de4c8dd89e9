"""The master's opinion of every move of a position, and of a move that is tried in place of a mistake."""

import pytest

from games.bots.practice import Verdict, rate_moves, try_move, verdict_of
from games.engine import HOUSE, Buy, Reserve, legal_moves, parse, play, view
from games.engine.legal import base_moves
from tests.support.positions import position, random_game


@pytest.mark.parametrize(
    ("tried", "played", "better", "verdict"),
    [
        (0.70, 0.40, 0.60, Verdict.AS_GOOD),
        (0.58, 0.40, 0.60, Verdict.AS_GOOD),
        (0.50, 0.40, 0.60, Verdict.PARTLY),
        (0.42, 0.40, 0.60, Verdict.NO_BETTER),
        (0.30, 0.40, 0.60, Verdict.WORSE),
        (0.41, 0.40, 0.44, Verdict.NO_BETTER),  # near both, and nearer to the mistake
        (0.45, 0.50, 0.45, Verdict.WORSE),  # this search rates the mistake higher than the review did
    ],
)
def test_a_verdict_follows_from_the_three_chances(tried, played, better, verdict):
    assert verdict_of(tried, played, better) is verdict


@pytest.mark.parametrize("players", [2, 4])
def test_every_action_is_rated_best_first_and_no_line_names_a_guessed_card(players):
    history = random_game(5, HOUSE, players, 15 * players)
    seen = history.view(history.state.mover)
    rated = rate_moves(seen, (), 1500)
    assert len(rated) == len(base_moves(seen))
    assert {each.move for each in rated} <= set(legal_moves(seen))
    assert [each.chance for each in rated] == sorted((each.chance for each in rated), reverse=True)
    assert rated[0].mark == "best"
    visible = {*seen.table, *(card for hand in seen.hands for card in hand.reserved)}
    assert any(each.line for each in rated)
    assert {move.card for each in rated for _, move in each.line if isinstance(move, Buy | Reserve)} <= visible


def test_a_move_that_is_asked_for_is_rated_with_its_own_returns():
    seen = view(position(tokens="white white white blue blue blue green green red red"), 0)
    wasteful = parse("take white blue black return white white blue")
    assert wasteful in [each.move for each in rate_moves(seen, [wasteful], 200)]


def test_a_second_way_to_win_is_as_good_and_a_move_that_lets_the_rival_win_is_not():
    state = position(bonuses="white blue green red black " * 7, points=14, nobles=(1,))._replace(nobles=())
    seen = view(state._replace(hands=state.hands[:1] * 2, mover=1), 1)
    wins, also_wins, waits, also_waits = map(parse, ("buy 71", "buy 72", "take red red", "take blue blue"))
    assert play(seen, also_wins).over
    assert try_move(seen, also_wins, waits, wins, 300).verdict is Verdict.AS_GOOD
    assert try_move(seen, also_waits, waits, wins, 300).chances[2] == 1
    assert try_move(seen, also_waits, waits, wins, 300).verdict is not Verdict.AS_GOOD
