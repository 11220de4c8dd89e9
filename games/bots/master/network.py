"""The network that judges a position: a wide layer that sums a row for each feature, then residual blocks."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from .compiling import Floats, Integers, helper

FEATURE_SCALE = 512  # the first layer is stored and summed as 16-bit integers, in units of one over this


class Network(NamedTuple):
    """Holds the weights. Each matrix has a row for each input, and then one for the bias."""

    features: Integers
    narrowing: Floats
    blocks: Floats  # two square matrices for each residual block
    outputs: Floats

    @staticmethod
    def from_arrays(arrays: Mapping[str, Any]) -> "Network":
        dense = (np.ascontiguousarray(arrays[name], np.float32) for name in Network._fields[1:])
        return Network(np.ascontiguousarray(arrays["features"], np.int16), *dense)


class Workspace(NamedTuple):
    """Holds the layers' values during one evaluation, so that a search allocates them only once."""

    sums: Integers
    wide: Floats
    trunk: Floats
    inner: Floats
    active: Integers
    outputs: Floats

    @staticmethod
    def of(network: Network) -> "Workspace":
        wide, narrow = network.features.shape[1], network.narrowing.shape[1]
        layers = (np.zeros(size, np.float32) for size in (wide, narrow, narrow))
        active, outputs = np.zeros(wide + 4, np.int32), np.zeros(network.outputs.shape[1], np.float32)
        return Workspace(np.zeros(wide, np.int16), *layers, active, outputs)  # type: ignore[call-arg,arg-type]


def weights_file(module: str | None) -> str:
    return f"weights-{module}.npz" if module else "weights.npz"


@cache
def trained_network(module: str | None = None) -> Network:
    """Return the network for the base game or for a module, from the file that tools/train_master.py writes."""
    with files(__package__).joinpath(weights_file(module)).open("rb") as file, np.load(file) as arrays:
        return Network.from_arrays(arrays)


@helper
def evaluate(network: Network, found: Integers, count: int, space: Workspace) -> None:
    """Compute `space.outputs` for the first `count` features in `found`."""
    sums, wide, trunk, inner, active, outputs = space
    rows = network.features
    bias = rows[len(rows) - 1]
    for unit in range(len(sums)):
        sums[unit] = bias[unit]
    for at in range(0, count - 3, 4):  # four rows at once, since loading and storing the sums is half of the work
        first, second, third, fourth = rows[found[at]], rows[found[at + 1]], rows[found[at + 2]], rows[found[at + 3]]
        for unit in range(len(sums)):
            sums[unit] += first[unit] + second[unit] + third[unit] + fourth[unit]
    for at in range(count - count % 4, count):
        first = rows[found[at]]
        for unit in range(len(sums)):
            sums[unit] += first[unit]
    for unit in range(len(sums)):
        wide[unit] = np.float32(sums[unit]) * np.float32(1 / FEATURE_SCALE)
    _layer(wide, network.narrowing, trunk, 0.0, active)
    for block in range(0, len(network.blocks), 2):
        _layer(trunk, network.blocks[block], inner, 0.0, active)
        _layer(inner, network.blocks[block + 1], trunk, 1.0, active)
    _layer(trunk, network.outputs, outputs, 0.0, active)


@helper
def _layer(inputs: Floats, weights: Floats, results: Floats, kept: float, active: Integers) -> None:
    """Set `results` to `kept` times themselves, plus a linear layer over the ReLU of `inputs`.

    It adds whole rows, so it skips the inputs that are zero, and it vectorises without reordering any sum.
    """
    count = 0
    for at in range(len(inputs)):
        active[count] = at
        count += inputs[at] > 0
    bias = weights[len(inputs)]
    for unit in range(len(results)):
        results[unit] = np.float32(kept) * results[unit] + bias[unit]
    for at in range(0, count - 3, 4):
        i, j, k, m = active[at], active[at + 1], active[at + 2], active[at + 3]
        w, x, y, z = inputs[i], inputs[j], inputs[k], inputs[m]
        first, second, third, fourth = weights[i], weights[j], weights[k], weights[m]
        for unit in range(len(results)):
            results[unit] += (w * first[unit] + x * second[unit]) + (y * third[unit] + z * fourth[unit])
    for at in range(count - count % 4, count):
        w, first = inputs[active[at]], weights[active[at]]
        for unit in range(len(results)):
            results[unit] += w * first[unit]
