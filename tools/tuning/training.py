"""Trains the network by temporal-difference learning on stored self-play games."""

import numpy as np

from games.bots.evaluation import final_shares

from .network import Floats, Network
from .self_play import Step

MARGIN_WEIGHT = 0.25  # a win by many points teaches more than a bare win
BATCH_SIZE = 256


class TrainingSet:
    """Holds the encoded positions and the results of games that have the same number of seats."""

    def __init__(self, network: Network, games: list[list[Step]]) -> None:
        self.inputs = network.encode([step.position for game in games for step in game[:-1]])
        self._lengths = np.array([len(game) - 1 for game in games])
        self._results = np.array([final_shares(game[-1].position, MARGIN_WEIGHT) for game in games], np.float32)
        self._blunder_next = np.array([step.blunder for game in games for step in game[1:]])

    def targets(self, network: Network, trace_decay: float) -> Floats:
        """Return each position's TD(lambda) target under the current network.

        A target never looks past a deliberate blunder, which says nothing about the positions before it.
        """
        starts = range(0, len(self._blunder_next), BATCH_SIZE)
        expected = np.concatenate(
            [network.chances(self.inputs.select(slice(first, first + BATCH_SIZE))) for first in starts]
        )
        targets, later, ends = expected.copy(), self._results.copy(), self._lengths.cumsum()
        for back in range(1, self._lengths.max() + 1):
            games = np.flatnonzero(self._lengths >= back)
            rows = ends[games] - back
            targets[rows] = np.where(self._blunder_next[rows, None], expected[rows], later[games])
            later[games] = trace_decay * targets[rows] + (1 - trace_decay) * expected[rows]
        return targets


def training_sets_from(network: Network, games: list[list[Step]]) -> list[TrainingSet]:
    """Group games into training sets by their number of seats."""
    groups = ([game for game in games if len(game[0].position.seats) == seats] for seats in (2, 3, 4))
    return [TrainingSet(network, group) for group in groups if group]


def train_epoch(network: Network, training_sets: list[TrainingSet], trace_decay: float, rate: float) -> None:
    """Train once on every position, in a random order."""
    batches = []
    for training_set in training_sets:
        targets = training_set.targets(network, trace_decay)
        shuffled = network.random.permutation(len(targets))
        batches += [
            (training_set, targets, rows) for rows in np.array_split(shuffled, max(1, len(targets) // BATCH_SIZE))
        ]
    for index in network.random.permutation(len(batches)):
        training_set, targets, rows = batches[index]
        network.learn(training_set.inputs.select(rows), targets[rows], rate)
