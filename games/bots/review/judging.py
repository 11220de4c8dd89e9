"""Judges one move from its mover's view: finds the best move, and compares the two with equal work."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Move, View, play

from ..analysis import Option, analyse


class Judgement(NamedTuple):
    played: Option
    better: Option  # `played`, if no move is better

    @property
    def loss(self) -> float:
        return round(self.better.chance - self.played.chance, 3)


def judge(
    seen: View, played: Move, simulations: int, seed: int, *, candidates: Sequence[Move] = ()
) -> tuple[Judgement, tuple[float, ...]]:
    """Return the judgement, and each seat's chance before the move. It takes `simulations` at most.

    The first search only picks the move to compare. Its figures would be unfair to a move that it hardly looked at, and
    too kind to the one that it picked. `candidates` are compared too.
    """
    found = analyse(seen, simulations // 2, seed)
    best = found.options[0]
    others = _differing(seen, played, [best.move, *candidates])
    if not others:
        same = best._replace(move=played)
        return Judgement(same, same), found.chances
    options = _search_equally(seen, [played, *others], simulations // 2, seed + 1)
    return Judgement(options[0], max(options, key=lambda option: option.chance)), found.chances


def against_win(seen: View, played: Move, winning: Move, simulations: int, seed: int) -> Judgement:
    """Judge a move beside one that is proved to win."""
    searched, proved = _search_equally(seen, [played, winning], simulations, seed)
    return Judgement(searched, proved._replace(chance=1.0))


def _search_equally(seen: View, moves: Sequence[Move], simulations: int, seed: int) -> list[Option]:
    share = max(1, simulations // len(moves))
    options = {each.move: each for each in analyse(seen, share * len(moves), seed, only=moves, at_least=share).options}
    return [options[move] for move in moves]


def _differing(seen: View, played: Move, moves: Sequence[Move]) -> list[Move]:
    """Leave out the moves that reach the same position as an earlier one, such as a take that gives its third back."""
    by_position = {play(seen, played): played}
    for move in moves:
        by_position.setdefault(play(seen, move), move)
    return list(by_position.values())[1:]
