"""Fits the doubt model: a logistic regression over sentences, of which a reply's most doubtful one decides."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from games.reader.moves.features import sentence_features, word_feature
from games.reader.moves.reply import Reply, analyse

from .corpus import Sample

MIN_REPLIES_OF_A_WORD = 3  # a word in fewer is "rare", which itself tells the model that the sentence is off the topic
MIN_EXAMPLES_OF_A_FEATURE = 2
PENALTY = 2.0  # L2
SMALLEST_WEIGHT = 0.03  # smaller ones are dropped, to keep the file small
_SETTLED_BY_RULES = ("typo", "ambiguous")

Example = tuple[list[set[str]], bool]  # the features of each sentence, and whether playing the move would be wrong


def train(samples: Sequence[Sample]) -> dict[str, float]:
    replies = [analyse(sample.lines, sample.view) for sample in samples]
    words = Counter(name for reply in replies for name in _word_features(reply))
    known = {name for name, count in words.items() if count >= MIN_REPLIES_OF_A_WORD}
    examples = [
        each for sample, reply in zip(samples, replies, strict=True) for each in _examples(sample, reply, known)
    ]
    counts = Counter(name for sentences, _wrong in examples for name in set().union(*sentences))
    names = sorted(known | {name for name, count in counts.items() if count >= MIN_EXAMPLES_OF_A_FEATURE})
    weights = zip(names, _fit(examples, {name: column for column, name in enumerate(names)}), strict=True)
    return {
        name: round(float(weight), 2) for name, weight in weights if abs(weight) >= SMALLEST_WEIGHT or name in known
    }


def _word_features(reply: Reply) -> set[str]:
    return {word_feature(atom) for sentence in reply.sentences for word in sentence.words for atom in word.text.split()}


def _examples(sample: Sample, reply: Reply, known: Container[str]) -> Iterator[Example]:
    """Yield one example for each move that the reply mentions. In a clear reply, all but the one meant are wrong."""
    candidates = [each for each in reply.candidates if each.fits_table and not each.unclear]
    meant = [each for each in candidates if sample.is_clear and sample.as_played(each.moves[0]) == sample.means]
    if sample.kind in _SETTLED_BY_RULES or (sample.is_clear and not meant):
        return
    for candidate in [
        *sorted(meant, key=lambda each: not each.has_verb)[:1],
        *(each for each in candidates if each not in meant),
    ]:
        described = sentence_features(reply, candidate, sample.view, known)
        yield [features for _sentence, features in described], candidate not in meant


def _fit(examples: list[Example], columns: dict[str, int]) -> np.ndarray:
    rows = [
        sorted(columns[name] for name in features if name in columns)
        for sentences, _wrong in examples
        for features in sentences
    ]
    ends = np.cumsum([0, *map(len, rows)])
    matrix = csr_matrix((np.ones(ends[-1]), np.concatenate(rows), ends), shape=(len(rows), len(columns)))
    sizes, labels = (
        [len(sentences) for sentences, _wrong in examples],
        np.array([float(wrong) for _sentences, wrong in examples]),
    )
    starts, example_of_row = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(examples)), sizes)
    penalties = PENALTY / _relevance(matrix, labels[example_of_row]) ** 2

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        totals = np.logaddexp.reduceat(scores, starts)  # as in `doubt_about`
        errors = (1 / (1 + np.exp(-totals)) - labels)[example_of_row] * np.exp(scores - totals[example_of_row])
        loss = (np.logaddexp(0, totals) - labels * totals).sum() + penalties @ weights**2 / 2
        return loss, matrix.T @ errors + penalties * weights

    return minimize(loss_and_gradient, np.zeros(len(columns)), jac=True, method="L-BFGS-B", options={"maxiter": 300}).x


def _relevance(matrix: csr_matrix, labels: np.ndarray) -> np.ndarray:
    """Return how much more often each feature occurs with one label than with the other, as naive Bayes measures it.

    Features that tell little alone are penalised more, which did better on writers that the model had not seen.
    """
    in_wrong, in_right = matrix.T @ labels + 1, matrix.T @ (1 - labels) + 1
    return np.abs(np.log(in_wrong / in_wrong.sum()) - np.log(in_right / in_right.sum())) + 0.3
