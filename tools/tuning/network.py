"""The evaluation's network in floating point, where it can be trained."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.accumulator import Accumulator
from games.bots.evaluation import FEATURE_SCALE, OUTPUT_SCALE, Weights, for_each_seat
from games.bots.position import Position

UNITS = 24
MAX_FEATURES = 1216
DECAY = 0.05
AVERAGING = 0.995  # play uses a running mean of the weights, which is steadier than the latest

Floats = NDArray[np.float32]


class Seen(NamedTuple):
    """Positions with the same number of seats, as the network sees them."""

    counts: NDArray[np.uint8]  # by position, seat and feature
    waits: NDArray[np.intp]  # by position and seat

    def pick(self, rows: NDArray[np.intp] | slice) -> "Seen":
        return Seen(self.counts[rows], self.waits[rows])


class Network:
    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self._columns: dict[str, int] = {}
        # With a byte of its own as each feature's weight, the bots' own survey counts the features.
        self._survey = Accumulator(lambda name: 1 << 8 * self._column(name))
        features = self.random.normal(0, 0.01, (MAX_FEATURES, UNITS))
        outputs = np.tile(np.resize((0.25, -0.25), UNITS), (2, 1))
        self._layers = [features.astype(np.float32), outputs.astype(np.float32)]
        self._means = [layer.copy() for layer in self._layers]
        self._momenta = [np.zeros_like(layer) for layer in self._layers]
        self._squares = [np.zeros_like(layer) for layer in self._layers]
        self._steps = 0

    def resume(self, weights: Weights) -> None:
        """Go on from earlier weights. Features that they lack start from nothing."""
        for features, outputs in (self._layers, self._means):
            outputs[:] = np.array(weights["outputs"]) / OUTPUT_SCALE
            for name, vector in weights["features"].items():
                features[self._column(name)] = np.array(vector) / FEATURE_SCALE

    def _column(self, name: str) -> int:
        return self._columns.setdefault(name, len(self._columns))

    def see(self, positions: list[Position]) -> Seen:
        rows = [row for position in positions for row in for_each_seat(position, self._survey.of)]
        counts = np.frombuffer(b"".join(row.to_bytes(MAX_FEATURES, "little") for row in rows), np.uint8)
        waits = [for_each_seat(position, lambda _, __, waits, ___: waits) for position in positions]
        return Seen(counts.reshape(len(positions), -1, MAX_FEATURES), np.array(waits, np.intp))

    def chances(self, seen: Seen) -> Floats:
        features, outputs = self._means
        hidden = np.maximum(seen.counts.reshape(-1, MAX_FEATURES).astype(np.float32) @ features, 0)
        return softmax((hidden * outputs[seen.waits.ravel()]).sum(axis=1).reshape(seen.waits.shape))

    def learn(self, seen: Seen, targets: Floats, rate: float) -> None:
        """One step of AdamW on the cross entropy."""
        features, outputs = self._layers
        counts, waits = seen.counts.reshape(-1, MAX_FEATURES).astype(np.float32), seen.waits.ravel()
        hidden = np.maximum(counts @ features, 0)
        strengths = (hidden * outputs[waits]).sum(axis=1).reshape(targets.shape)
        errors = (softmax(strengths) - targets).reshape(-1, 1) / len(targets)
        slopes = (
            counts.T @ (errors * outputs[waits] * (hidden > 0)),
            np.stack([(errors * hidden)[waits == head].sum(axis=0) for head in (0, 1)]),
        )
        self._steps += 1
        for layer, mean, momentum, square, slope in zip(
            self._layers, self._means, self._momenta, self._squares, slopes, strict=True
        ):
            momentum += 0.1 * (slope - momentum)
            square += 0.002 * (slope * slope - square)
            layer -= rate * (momentum / (np.sqrt(square / (1 - 0.998**self._steps)) + 1e-5) + DECAY * layer)
            mean += max(1 - AVERAGING, 10 / (self._steps + 9)) * (layer - mean)

    def weights(self, sharpness: float = 1.0) -> Weights:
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
