"""Judges whether the words around a move make it less than an order: a condition, a retraction, a question and so on.

The model is a logistic regression that scores each sentence. `tools/train_reader.py` makes its weights.
"""

import json
from collections.abc import Mapping
from functools import cache
from math import exp, fsum, log
from pathlib import Path
from typing import NamedTuple

from games.engine import View

from .candidates import Candidate
from .features import sentence_features
from .reply import Reply
from .sentences import Sentence

WEIGHTS_PATH = Path(__file__).with_name("doubt_weights.json")
MAX_CHANCE = 0.15  # below a half, because a wrong move costs more than a question
# Features that are enough by themselves, because a reply that has one is seldom an order.
# Without this, many harmless words in the same sentence could outweigh "might" or "unless".
_DECISIVE = frozenset({
    *(f"before c {cue}" for cue in ("hedge", "suppose", "past", "condition", "advice", "source")),
    *(f"after c {cue}" for cue in ("hedge", "past", "condition", "undecided")),
    *("b ^ unless", "b ^ provided", "b only if", "b but only", "below1 next ^but", "below1 next ^assuming"),
    *("own ^is", "plain ^ is", "w ^", "later c NUMBER_IN_SIGHT", "p NO_NOUN OTHER_MOVE"),
    *("above1 next $cites", "below1 next lower ^goes on", "below1 next lower ^and", "below1 next ^و"),
    *("below1 next ^OR", "p NO_NOUN retract", "p NO_NOUN NUMBER_IN_SIGHT", "without a verb lack"),
})  # fmt: skip
_DECISIVE_WEIGHT = 20


class Doubt(NamedTuple):
    chance: float  # that the player does not want the move played now
    sentence: Sentence  # the one that raises most of it


def doubt_about(candidate: Candidate, reply: Reply, view: View, weights: Mapping[str, float] | None = None) -> Doubt:
    weights = _weights() if weights is None else weights
    described = sentence_features(reply, candidate, view, weights)
    scores = [(_score(features, weights), sentence) for sentence, features in described]
    highest, sentence = max(scores, key=lambda pair: pair[0])
    # A soft maximum: one doubtful sentence is enough, and harmless ones cannot outweigh it.
    total = highest + log(sum(exp(score - highest) for score, _sentence in scores))
    return Doubt(1 / (1 + exp(-max(-30, total))), sentence)


def _score(features: set[str], weights: Mapping[str, float]) -> float:
    # `fsum` is exact, so the order of the set, which differs between processes, cannot change the result.
    return fsum(weights.get(name, 0) for name in features) + _DECISIVE_WEIGHT * bool(features & _DECISIVE)


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_PATH.read_text("utf-8"))
    return weights
