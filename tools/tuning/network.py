"""A trainable, floating-point version of the bots' evaluation network, in numpy."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.accumulator import Accumulator
from games.bots.evaluation import FEATURE_SCALE, OUTPUT_SCALE, Weights, for_each_seat
from games.bots.position import Position

HIDDEN_UNITS = 24
MAX_FEATURES = 1408  # of the base game and one module together
WEIGHT_DECAY = 0.05
AVERAGING = 0.995  # play uses a running mean of the weights, which is steadier than the latest

Floats = NDArray[np.float32]


class Inputs(NamedTuple):
    """Holds the network's inputs for positions that have the same number of seats."""

    counts: NDArray[np.uint8]  # by position, seat and feature
    moves_last: NDArray[np.intp]  # by position and seat

    def select(self, rows: NDArray[np.intp] | slice) -> "Inputs":
        return Inputs(self.counts[rows], self.moves_last[rows])


class Network:
    """Holds the weights being trained, their running mean, and the optimiser's state."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self._columns: dict[str, int] = {}
        # Giving each feature its own byte as a weight makes the bots' accumulator count the features.
        self._accumulator = Accumulator(lambda name: 1 << 8 * self._column(name))
        features = self.random.normal(0, 0.01, (MAX_FEATURES, HIDDEN_UNITS))
        outputs = np.tile(np.resize((0.25, -0.25), HIDDEN_UNITS), (2, 1))
        self._layers = [features.astype(np.float32), outputs.astype(np.float32)]
        self._means = [layer.copy() for layer in self._layers]
        self._momenta = [np.zeros_like(layer) for layer in self._layers]
        self._squares = [np.zeros_like(layer) for layer in self._layers]
        self._steps = 0

    def resume(self, weights: Weights) -> None:
        """Load earlier weights to continue from. Features that they lack keep their random initial weights."""
        for features, outputs in (self._layers, self._means):
            outputs[:] = np.array(weights["outputs"]) / OUTPUT_SCALE
            for name, vector in weights["features"].items():
                features[self._column(name)] = np.array(vector) / FEATURE_SCALE

    def _column(self, name: str) -> int:
        return self._columns.setdefault(name, len(self._columns))

    def encode(self, positions: list[Position]) -> Inputs:
        """Encode positions as feature counts."""
        rows = [row for position in positions for row in for_each_seat(position, self._accumulator.sum_weights)]
        counts = np.frombuffer(b"".join(row.to_bytes(MAX_FEATURES, "little") for row in rows), np.uint8)
        moves_last = [for_each_seat(position, lambda _, __, moves_last, ___: moves_last) for position in positions]
        return Inputs(counts.reshape(len(positions), -1, MAX_FEATURES), np.array(moves_last, np.intp))

    def chances(self, inputs: Inputs) -> Floats:
        features, outputs = self._means
        hidden = np.maximum(inputs.counts.reshape(-1, MAX_FEATURES).astype(np.float32) @ features, 0)
        return softmax((hidden * outputs[inputs.moves_last.ravel()]).sum(axis=1).reshape(inputs.moves_last.shape))

    def learn(self, inputs: Inputs, targets: Floats, rate: float) -> None:
        """Take one AdamW step on the cross entropy."""
        features, outputs = self._layers
        counts, moves_last = inputs.counts.reshape(-1, MAX_FEATURES).astype(np.float32), inputs.moves_last.ravel()
        hidden = np.maximum(counts @ features, 0)
        strengths = (hidden * outputs[moves_last]).sum(axis=1).reshape(targets.shape)
        errors = (softmax(strengths) - targets).reshape(-1, 1) / len(targets)
        gradients = (
            counts.T @ (errors * outputs[moves_last] * (hidden > 0)),
            np.stack([(errors * hidden)[moves_last == head].sum(axis=0) for head in (0, 1)]),
        )
        self._steps += 1
        for layer, mean, momentum, square, gradient in zip(
            self._layers, self._means, self._momenta, self._squares, gradients, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            square += 0.002 * (gradient * gradient - square)
            layer -= rate * (momentum / (np.sqrt(square / (1 - 0.998**self._steps)) + 1e-5) + WEIGHT_DECAY * layer)
            mean += max(1 - AVERAGING, 10 / (self._steps + 9)) * (layer - mean)

    def weights(self, sharpness: float = 1.0) -> Weights:
        """Return the averaged weights, rounded to the integers that the bots use."""
        features, outputs = self._means
        rows = np.rint(features * FEATURE_SCALE).astype(int).tolist()
        return Weights(
            sharpness=sharpness,
            outputs=np.rint(outputs * OUTPUT_SCALE).astype(int).tolist(),
            features={name: rows[column] for name, column in sorted(self._columns.items())},
        )


def softmax(strengths: Floats) -> Floats:
    odds: Floats = np.exp(strengths - strengths.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
