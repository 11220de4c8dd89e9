"""Generates training games in which the evaluation plays itself, looking one move ahead."""

from math import log
from random import Random
from typing import NamedTuple

from games.bots.evaluation import Evaluation
from games.bots.position import Position, position_of, random_deck_order, reveal
from games.bots.successors import successors
from games.engine import CLASSIC, HOUSE, Deal, start, view

PLAYER_COUNTS = (2,) * 22 + (3, 4)  # drawn from at random, so most games have two players
MAX_ROUNDS = 45  # an untrained network may never finish
NOISE = 0.025  # in log odds; it varies play between moves that are about as good
BLUNDER_RATE = 0.04  # the share of moves made at random, so that bad positions are learned too
UNEVEN_GAME_RATE = 0.2  # the share in which one seat blunders more often, so that wide leads are learned too
WEAK_SEAT_BLUNDER_RATE = 0.25


class Step(NamedTuple):
    position: Position  # after a move, and before a new card turns up
    blunder: bool


def play_game(evaluation: Evaluation, rng: Random, module: str | None, explore: bool = True) -> list[Step]:
    """Play one game and return its steps. With `explore`, some moves are deliberate random blunders."""
    rules, players = rng.choice((HOUSE, CLASSIC)).with_module(module), rng.choice(PLAYER_COUNTS)
    position = position_of(view(start(rules, players, Deal.shuffled(rules, players, rng)), 0))
    order, steps = random_deck_order(rng), []
    blunder_rates = [BLUNDER_RATE * explore] * players
    if explore and rng.random() < UNEVEN_GAME_RATE:
        blunder_rates[rng.randrange(players)] = WEAK_SEAT_BLUNDER_RATE

    def noisy_score(after: Position) -> float:
        winning = evaluation.chances(after)[position.mover]
        return log(winning / (1 - winning)) + rng.gauss(0, NOISE)

    while not position.over and position.round <= MAX_ROUNDS:
        next_positions, blunder = successors(position), rng.random() < blunder_rates[position.mover]
        steps.append(Step(rng.choice(next_positions) if blunder else max(next_positions, key=noisy_score), blunder))
        position = reveal(steps[-1].position, order)
    return steps
