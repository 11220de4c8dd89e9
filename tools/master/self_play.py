"""Plays many games in step, one turn of each at a time, so that the network judges a leaf of every game at once."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from games.bots.master import board as b
from games.bots.master.feature_numbers import MAX_FEATURES
from games.bots.master.listing import MAX_MOVES
from games.bots.master.rules import OUTLOOK_SIZE
from games.bots.master.search import EDGES_A_NODE
from games.bots.master.tree import EDGE, EXPLORATION, NODE
from games.engine import CLASSIC, HOUSE, Deal, RuleSet, View, start, view
from games.engine.view import back_of

from . import kernels
from .judging import Judge
from .kernels import DEVICE
from .model import INPUTS, OUTPUTS

_NOISE_SHAPE = 0.3  # of the Dirichlet noise at the root
# The shares of moves that are not the search's best, so that the network also sees the positions that mistakes make.
_BY_VISITS, _AT_RANDOM = 0.10, 0.02


class Turn(NamedTuple):
    """Holds what one turn of every game teaches."""

    boards: Tensor  # the mover's view
    policy: Tensor  # by move
    searched: Tensor  # the outlook after the best move
    played_best: Tensor
    over: Tensor
    result: Tensor  # the final outlook, where the game is over


def openings(count: int, tables: Sequence[int], module: str | None, rng: Random) -> Tensor:
    """Return boards before the first move, with no card yet turned up, for table sizes drawn from `tables`."""
    boards = []
    for _ in range(count):
        rules, players = _random_rules(rng).with_module(module), rng.choice(tables)
        state = view(start(rules, players, Deal.shuffled(rules, players, rng)), None)
        boards.append(b.board_of(View(state._replace(table=tuple(map(back_of, state.table))))))
    return torch.tensor(np.stack(boards), device=DEVICE)


def _random_rules(rng: Random) -> RuleSet:
    rules = rng.choice((HOUSE, CLASSIC))
    if rng.random() < 0.94:
        return rules
    limits = {"reserve_limit": rng.choice((1, 2, 3, 4, 5, None)), "gold_limit": rng.randint(1, 5)}
    return replace(rules, nobles_dealt=rng.randint(1, 10), ties_are_shared=rng.random() < 0.5, **limits)


class SelfPlay:
    """Holds games in progress. A game that ends is replaced by one of `starts`."""

    def __init__(self, games: int, max_simulations: int, starts: Tensor) -> None:
        def zeros(dtype: torch.dtype, *shape: int) -> Tensor:
            return torch.zeros((games, *shape), dtype=dtype, device=DEVICE)

        self.starts, nodes = starts, max_simulations + 2
        self.tensors = kernels.Games(
            real=zeros(torch.int16, b.BOARD_SIZE),
            blind=zeros(torch.int8, b.CARD_COUNT + 1),
            seeds=zeros(torch.int64),
            boards=zeros(torch.int16, nodes, b.BOARD_SIZE),
            nodes=kernels.records((games, nodes), NODE),
            edges=kernels.records((games, nodes * EDGES_A_NODE + MAX_MOVES), EDGE),
            root_sums=zeros(torch.float32, MAX_MOVES, OUTLOOK_SIZE),
            outlook=zeros(torch.float32, OUTLOOK_SIZE),
            leaf=zeros(torch.int64),
            used=zeros(torch.int64),
            moves=zeros(torch.int64, MAX_MOVES),
            found=zeros(torch.int16, MAX_FEATURES),
            inputs=zeros(torch.uint8, INPUTS),
            outputs=zeros(torch.float32, OUTPUTS),
            **{name: zeros(torch.float32, MAX_MOVES) for name in ("noise", "priors", "visits", "utilities")},
        )
        self._arrays = kernels.Games(
            *(kernels.shared(each) if torch.is_tensor(each) else each for each in self.tensors)
        )
        self.restart(torch.ones(games, dtype=torch.bool, device=DEVICE))

    def restart(self, which: Tensor) -> None:
        real = self.tensors.real
        fresh = self.starts[torch.randint(len(self.starts), (len(real),), device=DEVICE)]
        real.copy_(torch.where(which[:, None], fresh, real))

    @torch.no_grad()
    def play_turn(self, judge: Judge, simulations: int, explore: bool) -> Turn:
        t = self.tensors
        self._search(judge, simulations, explore)
        means = t.utilities / t.visits.clamp(min=1)
        chosen = best = (t.visits + means / 2).argmax(1)
        policy = _policy_target(t.visits, means, t.priors, best[:, None])
        if explore:
            luck = torch.rand(len(best), device=DEVICE)
            chosen = torch.where(luck < _BY_VISITS + _AT_RANDOM, torch.multinomial(policy, 1)[:, 0], best)
            chosen = torch.where(luck < _AT_RANDOM, torch.multinomial(t.priors**0.2, 1)[:, 0], chosen)
        rows = torch.arange(len(best), device=DEVICE)
        searched = t.root_sums[rows, best] / t.visits[rows, best, None]
        t.leaf.copy_(chosen)
        kernels.play_chosen(self._arrays, 0)
        over = t.real[:, b.OVER] > 0
        self.restart(over)
        return Turn(t.boards[:, 0].clone(), policy.half(), searched, chosen == best, over, t.outlook.clone())

    def _search(self, judge: Judge, simulations: int, explore: bool) -> None:
        t = self.tensors
        for tensor in (t.inputs, t.root_sums, t.noise, t.priors, t.visits, t.utilities):
            tensor.zero_()
        if explore:
            t.noise.copy_(torch.distributions.Gamma(torch.full_like(t.noise, _NOISE_SHAPE), 1).sample())
        t.seeds.random_(1 << 31)
        kernels.begin_turn(self._arrays, 0)
        for number in range(1, simulations + 2):
            t.outputs.copy_(judge(t.inputs))
            t.inputs.zero_()
            kernels.simulate(self._arrays, number)
        kernels.read_root(self._arrays, 0)


def _policy_target(visits: Tensor, means: Tensor, priors: Tensor, best: Tensor) -> Tensor:
    """Return each move's share of the visits, less those that it got only because of the noise."""
    best_mean = means.gather(1, best)
    spread = (4 * best_mean * (1 - best_mean)).clamp(min=0.04).sqrt()
    bonus = EXPLORATION * spread * visits.sum(1, keepdim=True).sqrt() * priors
    to_beat = best_mean + bonus.gather(1, best) / (1 + visits.gather(1, best))
    earned = torch.minimum(visits, (bonus / (to_beat - means).clamp(min=1e-6) - 0.5).clamp(min=0))
    earned.scatter_(1, best, visits.gather(1, best))
    return earned / earned.sum(1, keepdim=True)


def match(first: Judge, second: Judge, games: int, simulations: int, starts: Tensor) -> float:
    """Return the first network's score in two-player games, in which it has each seat half of the time."""
    play = SelfPlay(games, simulations, starts)
    seats = torch.arange(games, device=DEVICE) % 2
    scores = torch.full((games,), -1.0, device=DEVICE)

    def judge(inputs: Tensor) -> Tensor:
        return torch.where((play.tensors.real[:, b.MOVER] == seats)[:, None], first(inputs), second(inputs))

    while (scores < 0).any():
        turn = play.play_turn(judge, simulations, explore=False)
        scores = torch.where(turn.over & (scores < 0), turn.result.gather(1, seats[:, None])[:, 0], scores)
    return scores.mean().item()
