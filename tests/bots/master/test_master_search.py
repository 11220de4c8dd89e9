"""Tests the compiled search through `games.bots.analysis`."""

import subprocess
import sys
from itertools import count
from random import Random

import numpy as np
import pytest

from games.bots.analysis import analyse, best_move, estimate
from games.bots.arena import Match, play_match, score
from games.bots.master import board as b
from games.bots.master import cache
from games.bots.master.feature_numbers import MAX_FEATURES
from games.bots.master.features import list_features
from games.bots.master.network import FEATURE_SCALE, trained_network
from games.bots.master.search import search
from games.engine import CLASSIC, HOUSE, Illegal, legal_moves, play, view, winners
from tests.support.positions import WITH_CITIES, WITH_POSTS


@pytest.fixture(scope="module")
def views(states, states_with_modules):
    pairs = zip(Random(3).sample(states, 30), Random(3).sample(states_with_modules, 30), strict=True)
    return [view(state, state.mover) for pair in pairs for state in pair]


def test_the_compiled_search_reaches_the_engines_positions(views):
    for seed, seen in enumerate(views[:30]):
        for option in analyse(seen, 400, seed).options[:3]:
            before = seen
            for step in option.line:
                assert step.seat == before.mover
                assert step.move in legal_moves(before)
                expected = play(before, step.move)
                assert (step.after.bank, step.after.points, step.after.over) == (
                    expected.bank,
                    expected.points,
                    expected.over,
                )
                shown = [card for card in step.after.table if card > 0]
                shown += [card for hand in step.after.hands for card in hand.cards + hand.reserved if card > 0]
                assert len(shown) == len(set(shown))
                assert step.after.over or min(step.after.table) >= 0
                before = step.after


def test_any_legal_moves_can_be_compared(views):
    rng = Random(4)
    for seen in views:
        legal = legal_moves(seen)
        moves = rng.sample(legal, min(len(legal), 4))
        options = analyse(seen, 60, 1, only=moves, at_least=10).options
        assert sorted(str(option.move) for option in options) == sorted(map(str, moves))
        assert all(option.simulations >= 10 and 0 <= option.chance <= 1 for option in options)


def test_chances_add_up_and_a_seat_that_left_has_none(views, games):
    assert any(len(seen.playing) < len(seen.hands) for seen in views)
    for seen in views:
        for chances in (estimate(seen), analyse(seen, 50, 1).chances):
            assert sum(chances) == pytest.approx(1, abs=1e-4)
            assert all(seat in seen.playing for seat, chance in enumerate(chances) if chance)
    end = games[0].state
    assert [seat for seat, chance in enumerate(estimate(view(end, 0))) if chance] == list(winners(end))
    with pytest.raises(Illegal):
        best_move(view(end, 0), 10, 1)


def test_the_compiled_network_computes_what_plain_matrix_products_do(views):
    def layer(inputs, weights):
        return np.maximum(inputs, 0) @ weights[:-1] + weights[-1]

    for seen in views[:10]:
        network = trained_network(seen.rules.module)
        board, found = b.board_of(seen), np.zeros(MAX_FEATURES, np.int64)
        rows = [*found[: list_features(board.astype(np.int64), found)], -1]
        trunk = layer(network.features[rows].sum(0) / FEATURE_SCALE, network.narrowing)
        for first, second in zip(network.blocks[::2], network.blocks[1::2], strict=True):
            trunk = trunk + layer(layer(trunk, first), second)
        odds = np.exp(layer(trunk, network.outputs)[: len(seen.playing)])
        by_seat = np.roll(odds / odds.sum(), board[b.MOVER])
        assert search(network, board, 0, 0).outlook[: len(odds)] == pytest.approx(by_seat, abs=1e-4)


@pytest.mark.parametrize(("rules", "players"), [(HOUSE, 2), (CLASSIC, 4), (WITH_CITIES, 2), (WITH_POSTS, 2)])
def test_a_short_search_beats_the_medium_bot(rules, players):
    games = list(play_match(Match("master:100", "medium", rules, players, 1), 8, count().__next__))
    assert score([game.challenger for game in games]).value >= 1.5 / players


def test_importing_the_bots_loads_no_heavy_library():
    script = "import sys, games.bots.arena, games.bots.master.cache; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_cache_goes_to_the_first_folder_that_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(cache, "_parents", lambda: [tmp_path / "file" / "cache", tmp_path / "second"])
    assert cache.cache_folder.__wrapped__().parent == tmp_path / "second"
    monkeypatch.setattr(cache, "_parents", lambda: [tmp_path / "file" / "cache"])
    assert cache.cache_folder.__wrapped__() is None
