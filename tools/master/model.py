"""The master's network in PyTorch, and its conversion to and from the arrays that games.bots.master.network reads."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from games.bots.master.feature_numbers import FEATURE_COUNT
from games.bots.master.network import FEATURE_SCALE
from games.bots.master.outputs import OUTPUT_COUNT

WIDE, NARROW, BLOCKS = 512, 192, 2
# Matrix products on a GPU are much faster with sizes that are multiples of 64.
INPUTS, OUTPUTS = FEATURE_COUNT + -FEATURE_COUNT % 64, OUTPUT_COUNT + -OUTPUT_COUNT % 64


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features, self.narrowing = nn.Linear(INPUTS, WIDE), nn.Linear(WIDE, NARROW)
        self.blocks = nn.ModuleList(nn.Linear(NARROW, NARROW) for _ in range(2 * BLOCKS))
        self.outputs = nn.Linear(NARROW, OUTPUTS)
        nn.init.normal_(self.features.weight, std=0.03)
        nn.init.zeros_(self.outputs.weight)

    def forward(self, counts: Tensor) -> Tensor:
        """Return the outputs for each row of `counts`, which says how often each feature is true."""
        trunk = self.narrowing(self.features(counts.to(self.features.weight.dtype)).relu())
        for block in range(0, len(self.blocks), 2):
            trunk = trunk + self.blocks[block + 1](self.blocks[block](trunk.relu()).relu())
        return self.outputs(trunk.relu())

    def arrays(self) -> dict[str, Any]:
        """Return the weights as they are stored."""
        features = _matrix(self.features)[[*range(FEATURE_COUNT), -1]]
        return {
            "features": np.rint(features * FEATURE_SCALE).astype(np.int16),
            "narrowing": _matrix(self.narrowing).astype(np.float16),
            "blocks": np.stack([_matrix(layer) for layer in self.blocks]).astype(np.float16),
            "outputs": _matrix(self.outputs)[:, :OUTPUT_COUNT].astype(np.float16),
        }

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part.npz")
        np.savez_compressed(unfinished, **self.arrays())
        unfinished.replace(path)

    @staticmethod
    def load(path: Path) -> "Model":
        model = Model()
        with np.load(path) as arrays, torch.no_grad():
            layers = [model.features, model.narrowing, *model.blocks, model.outputs]
            matrices = [arrays["features"] / FEATURE_SCALE, arrays["narrowing"], *arrays["blocks"], arrays["outputs"]]
            for layer, matrix in zip(layers, matrices, strict=True):
                rows = torch.tensor(matrix, dtype=torch.float32)
                layer.weight.zero_()  # the base game's weights have no rows for a module
                layer.bias.zero_()
                layer.weight[: rows.shape[1], : len(rows) - 1] = rows[:-1].T
                layer.bias[: rows.shape[1]] = rows[-1]
        return model


def _matrix(layer: nn.Linear) -> np.ndarray:
    return torch.cat([layer.weight.T, layer.bias[None]]).detach().float().cpu().numpy()
