"""Monte Carlo tree search, with the evaluation in place of rollouts and guesses in place of hidden cards."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from .evaluation import Chances, Evaluation
from .position import Guess, Position, guess, hides_cards, reveal
from .successors import successors

_WIDTH = 10  # moves kept at each turn, the best at first sight
_CURIOSITY = 0.3
_FOCUS = 5  # a move's first share of the visits grows as this power of its odds of winning
_ENDING_WORK = 20  # for coming upon a finished game, so that a tree with nothing left to evaluate still ends the search


class Branch:
    """A move, by the position that it leads to before any new card turns up."""

    __slots__ = ("chances", "hides_cards", "position", "promise", "turns", "visits")

    def __init__(self, position: Position, chances: Chances) -> None:
        self.position, self.chances = position, chances
        self.promise, self.visits, self.hides_cards = 0.0, 0, False
        self.turns: list[list[Branch]] = []  # the next mover's branches, for each guess at the hidden cards


class Search:
    """Work is counted in seats evaluated, never in time, so the same `chance` always gives the same answer."""

    def __init__(self, evaluation: Evaluation, chance: Random) -> None:
        self._evaluation, self._chance = evaluation, chance
        self._guesses: list[Guess] = []  # shared by all branches, so that none is luckier than its neighbour
        self._work = 0

    def best(self, positions: Sequence[Position], mover: int, work: int) -> int:
        """The index of the position that `mover` should move to."""
        began = self._work
        branches = self._branches(positions, mover)
        while len(branches) > 1 and (spent := self._work - began) < work and not _settled(branches, spent / work):
            self._visit(_most_urgent(branches, mover))
        best = max(branches, key=lambda branch: (branch.visits, branch.chances[mover]))
        return positions.index(best.position)

    def chances(self, position: Position, work: int) -> Chances:
        """The evaluation of `position`, corrected by looking ahead."""
        limit = self._work + work
        branch = Branch(position, self._evaluation.chances(position))
        while not position.over and self._work < limit:
            self._visit(branch)
        return branch.chances

    def _branches(self, positions: Sequence[Position], mover: int) -> list[Branch]:
        self._work += len(positions) * len(positions[0].seats)
        judged = zip(positions, map(self._evaluation.chances, positions), strict=True)
        branches = [Branch(*pair) for pair in sorted(judged, key=lambda pair: -pair[1][mover])[:_WIDTH]]
        odds = [(branch.chances[mover] / (1 - branch.chances[mover])) ** _FOCUS for branch in branches]
        total = sum(odds)
        for branch, own in zip(branches, odds, strict=True):
            branch.promise = 0.85 * own / total + 0.15 / len(branches)
        return branches

    def _visit(self, branch: Branch) -> None:
        """Grow the tree by one turn somewhere below `branch`, and bring its chances up to date."""
        position, turns = branch.position, branch.turns
        branch.visits += 1
        if position.over:
            self._work += _ENDING_WORK
            return
        if not turns:
            branch.hides_cards = hides_cards(position)
        if not turns or (branch.hides_cards and len(turns) ** 2 < branch.visits):
            known = reveal(position, self._guess(len(turns))) if branch.hides_cards else position
            turns.append(self._branches(successors(known), position.mover))
        else:
            self._visit(_most_urgent(min(turns, key=_visits), position.mover))
        outlooks = [_outlook(turn, position.mover) for turn in turns]
        branch.chances = [sum(seat) / len(turns) for seat in zip(*outlooks, strict=True)]

    def _guess(self, number: int) -> Guess:
        if number == len(self._guesses):
            self._guesses.append(guess(self._chance))
        return self._guesses[number]


def _visits(branches: list[Branch]) -> int:
    return sum([branch.visits for branch in branches])


def _settled(branches: list[Branch], progress: float) -> bool:
    """Whether the favourite would stay ahead even if most of the visits still to come went to its rival."""
    *_, second, first = sorted([branch.visits for branch in branches])
    return first - second > 0.7 * _visits(branches) * (1 / progress - 1)


def _most_urgent(branches: list[Branch], mover: int) -> Branch:
    likely = branches[0].chances[mover]  # moves differ less, the more one-sided the game
    curiosity = _CURIOSITY * 4 * likely * (1 - likely) * sqrt(1 + _visits(branches))
    return max(branches, key=lambda branch: branch.chances[mover] + curiosity * branch.promise / (1 + branch.visits))


def _outlook(branches: list[Branch], mover: int) -> Chances:
    """The chances at a turn: a mean by visits, over the best move and those tried more often than it.

    The best alone would be too hopeful, as errors pick it; a mean of all would count moves that nobody would make.
    """
    best = max(branches, key=lambda branch: branch.chances[mover])
    trusted = [branch for branch in branches if branch.visits > best.visits]
    if not trusted or best.position.over:
        return best.chances
    trusted.append(best)
    weight = _visits(trusted) + len(trusted)
    return [
        sum([(branch.visits + 1) * branch.chances[seat] for branch in trusted]) / weight
        for seat in range(len(best.chances))
    ]
