"""Keeps the latest positions of self-play, and trains the network on them."""

from collections import deque

import torch
from torch import Tensor

from games.bots.master import board as b
from games.bots.master.feature_numbers import MAX_FEATURES
from games.bots.master.listing import MAX_MOVES
from games.bots.master.rules import LEADS, OUTLOOK_SIZE

from . import kernels
from .kernels import DEVICE
from .model import INPUTS, Model
from .self_play import Turn

# A position's target is a TD(lambda) mean of the searches of the turns after it, which is less noisy than the result.
_LAMBDA, _TURNS_AHEAD = 0.85, 16
_OUTLOOK_WEIGHT, _LEAD_WEIGHT = 6.0, 6.0  # in the loss, beside the policy's 1


class Replay:
    """Holds the latest `capacity` positions, with their targets."""

    def __init__(self, capacity: int) -> None:
        self.boards = torch.zeros((capacity, b.BOARD_SIZE), dtype=torch.int16, device=DEVICE)
        self.policies = torch.zeros((capacity, MAX_MOVES), dtype=torch.float16, device=DEVICE)
        self.outlooks = torch.zeros((capacity, OUTLOOK_SIZE), device=DEVICE)
        self.added = 0
        self._waiting: deque[Turn] = deque()

    def add(self, turn: Turn) -> None:
        self._waiting.append(turn)
        if len(self._waiting) <= _TURNS_AHEAD:
            return
        target = turn.searched
        for each in reversed(self._waiting):
            later = torch.where(each.over[:, None], each.result, target)
            # What followed a move that was not the best says nothing about the position.
            target = torch.where(each.played_best[:, None], each.searched.lerp(later, _LAMBDA), each.searched)
        oldest = self._waiting.popleft()
        rows = (self.added + torch.arange(len(target), device=DEVICE)) % len(self.boards)
        self.boards[rows], self.policies[rows], self.outlooks[rows] = oldest.boards, oldest.policy, target
        self.added += len(target)

    def sample(self, count: int) -> Tensor:
        """Return random rows from the latest part of all that was added, since early play is soon outdated."""
        window = min(len(self.boards), self.added, max(self.added // 3, 100 * count))
        return (self.added - 1 - torch.randint(window, (count,), device=DEVICE)) % len(self.boards)


class Learner:
    def __init__(self, model: Model, batch_size: int) -> None:
        def zeros(dtype: torch.dtype, *shape: int) -> Tensor:
            return torch.zeros((batch_size, *shape), dtype=dtype, device=DEVICE)

        self.model = model
        self._optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), weight_decay=0.03, fused=True)
        self._tensors = kernels.Batch(
            boards=zeros(torch.int16, b.BOARD_SIZE),
            moves=zeros(torch.int64, MAX_MOVES),
            found=zeros(torch.int16, MAX_FEATURES),
            inputs=zeros(torch.uint8, INPUTS),
            traits=zeros(torch.int64, MAX_MOVES, 5),
            move_counts=zeros(torch.int64),
        )
        self._arrays = kernels.Batch(*map(kernels.shared, self._tensors))

    def step(self, replay: Replay, rate: float) -> Tensor:
        """Train on one batch. Return its losses: how far the policy, the chances and the leads are from the targets."""
        t = self._tensors
        rows = replay.sample(len(t.boards))
        t.boards.copy_(replay.boards[rows])
        t.inputs.zero_()
        kernels.describe(self._arrays, 0)
        outputs = self.model(t.inputs)

        logits = outputs.gather(1, t.traits.flatten(1)).view_as(t.traits).sum(2)
        listed = torch.arange(MAX_MOVES, device=DEVICE) < t.move_counts[:, None]
        policy_loss = _divergence(logits, listed, replay.policies[rows].float())

        orders, players = torch.arange(b.MAX_SEATS, device=DEVICE), t.boards[:, b.PLAYERS, None]
        seats, seated, outlooks = (
            (t.boards[:, b.MOVER, None] + orders) % players,
            orders < players,
            replay.outlooks[rows],
        )
        chance_loss = _divergence(outputs[:, :LEADS], seated, outlooks.gather(1, seats) * seated)
        lead_loss = ((outputs[:, LEADS:OUTLOOK_SIZE] - outlooks.gather(1, LEADS + seats)).square() * seated).mean()

        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.zero_grad()
        (policy_loss + _OUTLOOK_WEIGHT * chance_loss + _LEAD_WEIGHT * lead_loss).backward()
        self._optimiser.step()
        return torch.stack([policy_loss, chance_loss, lead_loss]).detach()


def _divergence(logits: Tensor, allowed: Tensor, target: Tensor) -> Tensor:
    predicted = logits.masked_fill(~allowed, -1e4).log_softmax(1)
    return (torch.xlogy(target, target) - target * predicted).sum(1).mean()
