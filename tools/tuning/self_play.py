"""Games that the evaluation plays against itself, looking one move ahead."""

from math import log
from random import Random
from typing import NamedTuple

from games.bots.evaluation import Evaluation
from games.bots.position import Position, guess, position_of, reveal
from games.bots.successors import successors
from games.engine import CLASSIC, HOUSE, Deal, start, view

PLAYERS = (2,) * 22 + (3, 4)
LAST_ROUND = 45  # an untrained network may never finish
BLUR = 0.025  # in log odds; it varies play between moves that are about as good
BLUNDERS = 0.04  # the share of moves made at random, so that bad positions are learned too
UNEVEN_GAMES = 0.2  # the share in which one seat is clumsy, so that wide leads are learned too
CLUMSY_BLUNDERS = 0.25


class Step(NamedTuple):
    position: Position  # after a move, and before a new card turns up
    blunder: bool


def play_game(evaluation: Evaluation, chance: Random, explore: bool = True) -> list[Step]:
    rules, players = chance.choice((HOUSE, CLASSIC)), chance.choice(PLAYERS)
    position = position_of(view(start(rules, players, Deal.shuffled(rules, players, chance)), 0))
    order, steps = guess(chance), []
    blunders = [BLUNDERS * explore] * players
    if explore and chance.random() < UNEVEN_GAMES:
        blunders[chance.randrange(players)] = CLUMSY_BLUNDERS

    def appeal(after: Position) -> float:
        winning = evaluation.chances(after)[position.mover]
        return log(winning / (1 - winning)) + chance.gauss(0, BLUR)

    while not position.over and position.round <= LAST_ROUND:
        afters, blunder = successors(position), chance.random() < blunders[position.mover]
        steps.append(Step(chance.choice(afters) if blunder else max(afters, key=appeal), blunder))
        position = reveal(steps[-1].position, order)
    return steps
