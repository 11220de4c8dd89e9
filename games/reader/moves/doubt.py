"""Judges whether the words around a move make it less than an order: a condition, a retraction, a question and so on.

The model is a logistic regression that scores each sentence. `tools/train_reader.py` makes its weights.
"""

import json
from collections.abc import Mapping
from functools import cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from games.engine import View

from .candidates import Candidate
from .features import sentence_features
from .reply import Reply
from .sentences import Sentence

WEIGHTS_PATH = Path(__file__).with_name("doubt_weights.json")
MAX_CHANCE = 0.25  # below a half, because a wrong move costs more than a question


class Doubt(NamedTuple):
    chance: float  # that the player does not want the move played now
    sentence: Sentence  # the one that raises most of it


def doubt_about(candidate: Candidate, reply: Reply, view: View, weights: Mapping[str, float] | None = None) -> Doubt:
    weights = _weights() if weights is None else weights
    described = sentence_features(reply, candidate, view, weights)
    scores = [(sum(weights.get(name, 0) for name in sorted(features)), sentence) for sentence, features in described]
    highest, sentence = max(scores, key=lambda pair: pair[0])
    # A soft maximum: one doubtful sentence is enough, and harmless ones cannot outweigh it.
    total = highest + log(sum(exp(score - highest) for score, _sentence in scores))
    return Doubt(1 / (1 + exp(-max(-30, total))), sentence)


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_PATH.read_text("utf-8"))
    return weights
