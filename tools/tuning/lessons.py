"""Temporal-difference learning from games that are kept and studied several times."""

import numpy as np

from games.bots.evaluation import result

from .network import Floats, Network
from .self_play import Step

MARGIN_WEIGHT = 0.25  # a win by many points teaches more than a bare win
BATCH = 256


class Lesson:
    """Games with the same number of seats."""

    def __init__(self, network: Network, games: list[list[Step]]) -> None:
        self.seen = network.see([step.position for game in games for step in game[:-1]])
        self._lengths = np.array([len(game) - 1 for game in games])
        self._results = np.array([result(game[-1].position, MARGIN_WEIGHT) for game in games], np.float32)
        self._blunder_next = np.array([step.blunder for game in games for step in game[1:]])

    def targets(self, network: Network, trace: float) -> Floats:
        """TD(lambda) returns by the network of today. None reaches past a blunder, which is no fault of its past."""
        parts = range(0, len(self._blunder_next), BATCH)
        expected = np.concatenate([network.chances(self.seen.pick(slice(first, first + BATCH))) for first in parts])
        targets, later, ends = expected.copy(), self._results.copy(), self._lengths.cumsum()
        for back in range(1, self._lengths.max() + 1):
            games = np.flatnonzero(self._lengths >= back)
            rows = ends[games] - back
            targets[rows] = np.where(self._blunder_next[rows, None], expected[rows], later[games])
            later[games] = trace * targets[rows] + (1 - trace) * expected[rows]
        return targets


def lessons_from(network: Network, games: list[list[Step]]) -> list[Lesson]:
    tables = ([game for game in games if len(game[0].position.seats) == seats] for seats in (2, 3, 4))
    return [Lesson(network, table) for table in tables if table]


def study(network: Network, lessons: list[Lesson], trace: float, rate: float) -> None:
    """Go once through every position, in a random order."""
    batches = []
    for lesson in lessons:
        targets = lesson.targets(network, trace)
        shuffled = network.random.permutation(len(targets))
        batches += [(lesson, targets, rows) for rows in np.array_split(shuffled, max(1, len(targets) // BATCH))]
    for index in network.random.permutation(len(batches)):
        lesson, targets, rows = batches[index]
        network.learn(lesson.seen.pick(rows), targets[rows], rate)
