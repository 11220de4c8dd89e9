"""Makes a quick copy of the model for self-play: at half precision on a GPU, and else the bot's own sparse code."""

import copy
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import torch
from torch import Tensor

from games.bots.master.feature_numbers import MAX_FEATURES
from games.bots.master.network import Network, Workspace, evaluate

from .kernels import DEVICE
from .model import OUTPUTS, Model

Judge = Callable[[Tensor], Tensor]
"""Gives the network's outputs for its inputs."""


def judge_of(model: Model) -> Judge:
    if DEVICE == "cuda":
        return copy.deepcopy(model).half().requires_grad_(False)
    network = Network.from_arrays(model.arrays())
    space, found = Workspace.of(network), np.zeros(MAX_FEATURES, np.int16)

    def judge(inputs: Tensor) -> Tensor:
        outputs = torch.zeros(len(inputs), OUTPUTS)
        _evaluate_rows(network, space, found, inputs.numpy(), outputs.numpy())
        return outputs

    return judge


@numba.njit
def _evaluate_rows(network: Network, space: Workspace, found: Any, inputs: Any, outputs: Any) -> None:
    for row in range(len(inputs)):
        count = 0
        for feature, times in enumerate(inputs[row]):
            for _ in range(times):
                found[count] = feature
                count += 1
        evaluate(network, found, count, space)
        outputs[row, : len(space.outputs)] = space.outputs
