"""Monte Carlo tree search, with the evaluation in place of rollouts and guesses in place of hidden cards."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from .evaluation import Chances, Evaluation
from .position import DeckOrder, Position, hides_cards, random_deck_order, reveal
from .successors import successors

_MAX_BRANCHES = 10  # for each turn: the moves that the evaluation rates best
_EXPLORATION = 0.3  # how strongly the search favours moves that it has seldom visited
_PRIOR_EXPONENT = 5  # a move's prior share of the visits grows as this power of its odds of winning
_FINISHED_GAME_COST = 20  # charged for visiting a finished game, so that a fully explored tree still uses up the budget


class Branch:
    """Represents one move in the tree, by the position that it leads to before any new card turns up."""

    __slots__ = ("chances", "hides_cards", "position", "prior", "turns", "visits")

    def __init__(self, position: Position, chances: Chances) -> None:
        self.position, self.chances = position, chances
        self.prior, self.visits, self.hides_cards = 0.0, 0, False
        self.turns: list[list[Branch]] = []  # the next mover's branches, for each guess at the hidden cards


class Search:
    """Runs the tree search. Budgets count seat evaluations, never time, so the same seed gives the same answer."""

    def __init__(self, evaluation: Evaluation, rng: Random) -> None:
        self._evaluation, self._rng = evaluation, rng
        self._guesses: list[DeckOrder] = []  # shared by all branches, so that they are compared on the same cards
        self._spent = 0

    def best_index(self, positions: Sequence[Position], mover: int, budget: int) -> int:
        """Return the index of the position that `mover` should move to."""
        spent_before = self._spent
        branches = self._branches(positions, mover)
        while (
            len(branches) > 1
            and (spent := self._spent - spent_before) < budget
            and not _is_decided(branches, spent / budget)
        ):
            self._visit(_select_branch(branches, mover))
        best = max(branches, key=lambda branch: (branch.visits, branch.chances[mover]))
        return positions.index(best.position)

    def chances(self, position: Position, budget: int) -> Chances:
        """Return each seat's win chance in `position`, refined by searching ahead."""
        limit = self._spent + budget
        branch = Branch(position, self._evaluation.chances(position))
        while not position.over and self._spent < limit:
            self._visit(branch)
        return branch.chances

    def _branches(self, positions: Sequence[Position], mover: int) -> list[Branch]:
        """Evaluate `positions`, and return branches for those best for `mover`, best first."""
        self._spent += len(positions) * len(positions[0].seats)
        evaluated = zip(positions, map(self._evaluation.chances, positions), strict=True)
        branches = [Branch(*pair) for pair in sorted(evaluated, key=lambda pair: -pair[1][mover])[:_MAX_BRANCHES]]
        odds = [(branch.chances[mover] / (1 - branch.chances[mover])) ** _PRIOR_EXPONENT for branch in branches]
        total = sum(odds)
        for branch, own in zip(branches, odds, strict=True):
            branch.prior = 0.85 * own / total + 0.15 / len(branches)
        return branches

    def _visit(self, branch: Branch) -> None:
        """Grow the tree by one turn somewhere below `branch`, and update its chances."""
        position, turns = branch.position, branch.turns
        branch.visits += 1
        if position.over:
            self._spent += _FINISHED_GAME_COST
            return
        if not turns:
            branch.hides_cards = hides_cards(position)
        if not turns or (branch.hides_cards and len(turns) ** 2 < branch.visits):
            known = reveal(position, self._guess(len(turns))) if branch.hides_cards else position
            turns.append(self._branches(successors(known), position.mover))
        else:
            self._visit(_select_branch(min(turns, key=_total_visits), position.mover))
        per_guess = [_turn_chances(turn, position.mover) for turn in turns]
        branch.chances = [sum(seat) / len(turns) for seat in zip(*per_guess, strict=True)]

    def _guess(self, number: int) -> DeckOrder:
        if number == len(self._guesses):
            self._guesses.append(random_deck_order(self._rng))
        return self._guesses[number]


def _total_visits(branches: list[Branch]) -> int:
    return sum([branch.visits for branch in branches])


def _is_decided(branches: list[Branch], progress: float) -> bool:
    """Tell whether the most visited move would stay ahead even if most remaining visits went to the runner-up."""
    *_, second, first = sorted([branch.visits for branch in branches])
    return first - second > 0.7 * _total_visits(branches) * (1 / progress - 1)


def _select_branch(branches: list[Branch], mover: int) -> Branch:
    """Pick the branch to visit next, by its win chance plus an exploration bonus (as in PUCT)."""
    win_chance = branches[0].chances[mover]  # moves differ less, the more one-sided the game
    exploration = _EXPLORATION * 4 * win_chance * (1 - win_chance) * sqrt(1 + _total_visits(branches))
    return max(branches, key=lambda branch: branch.chances[mover] + exploration * branch.prior / (1 + branch.visits))


def _turn_chances(branches: list[Branch], mover: int) -> Chances:
    """Return the chances at a turn: a mean, weighted by visits, of the best move and those visited more often.

    The best move alone would be too optimistic, since evaluation errors favour it. A mean of all moves would count
    those that nobody would play.
    """
    best = max(branches, key=lambda branch: branch.chances[mover])
    trusted = [branch for branch in branches if branch.visits > best.visits]
    if not trusted or best.position.over:
        return best.chances
    trusted.append(best)
    weight = _total_visits(trusted) + len(trusted)
    return [
        sum([(branch.visits + 1) * branch.chances[seat] for branch in trusted]) / weight
        for seat in range(len(best.chances))
    ]
