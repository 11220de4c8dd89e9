"""Tests that the packed-integer evaluation agrees with a plain network and with the engine."""

import json
from collections import Counter
from importlib.resources import files

import pytest

from games.bots import features
from games.bots.accumulator import Accumulator
from games.bots.evaluation import FEATURE_SCALE, OUTPUT_SCALE, for_each_seat, trained_evaluation
from games.bots.position import position_of
from games.engine import CARDS, GOLD, Hand
from games.engine.gems import excess_over
from games.engine.prices import covered_by_gold, gold_worth, missing_tokens
from games.engine.view import open_view
from tests.support import positions


@pytest.fixture(scope="module")
def features_of():
    names = {}
    accumulator = Accumulator(lambda name: 1 << 8 * names.setdefault(name, len(names)))

    def counted(*arguments):
        counts = accumulator.sum_weights(*arguments).to_bytes(len(names), "little")
        return +Counter(dict(zip(names, counts, strict=True)))

    return counted


def test_the_packed_arithmetic_equals_the_plain_network(states, features_of):
    weights = json.loads(files("games.bots").joinpath("weights.json").read_bytes())

    def plain_strength(position, seat, moves_last, rival_points):
        counts = features_of(position, seat, moves_last, rival_points)
        known = [name for name in counts.elements() if name in weights["features"]]
        hidden = [max(0, sum(unit)) for unit in zip(*map(weights["features"].get, known), strict=True)]
        return (
            sum(a * b for a, b in zip(hidden, weights["outputs"][moves_last], strict=True))
            / FEATURE_SCALE
            / OUTPUT_SCALE
        )

    for state in states[::15]:
        position = position_of(open_view(state))
        assert trained_evaluation().strengths(position) == pytest.approx(
            for_each_seat(position, plain_strength), abs=1e-4
        )


def test_the_accumulator_finds_each_card_as_far_away_as_the_engine_does(states, features_of):
    with_double_gold = [
        positions.position(positions.WITH_POSTS, bonuses="blue blue blue black", tokens="red " + "gold " * gold)
        for gold in range(4)
    ]
    for state in states[::15] + with_double_gold:
        hand, expected = state.hands[state.playing[0]], Counter()
        for card in filter(None, state.table):
            missing = missing_tokens(hand, card)
            repeats, blocked = sum(max(0, count - 1) for count in missing), sum(excess_over(missing, state.bank))
            covered = covered_by_gold(missing, hand.tokens[GOLD], gold_worth(hand, state.rules))
            distance = features.distance(sum(missing), repeats, blocked, covered)
            expected.update(features.card_distance(False, CARDS[card].points, distance, 0, 0)[:2])
        found = features_of(position_of(open_view(state)), 0, False, 0)
        assert {name: found[name] for name in expected} == expected


def test_a_seat_far_ahead_is_the_clear_favourite(arrange, stuck):
    hands = (Hand(bonuses=(1, 1, 1, 1, 1, 0), points=2), Hand(bonuses=(3, 2, 3, 2, 2, 0), points=11))
    behind, ahead = trained_evaluation().calibrated(position_of(open_view(arrange(hands, stuck.table))))
    assert ahead > 0.9
    assert ahead + behind == pytest.approx(1)
