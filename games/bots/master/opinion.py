"""What a search returns. These hold only plain values, so that a process without numba can receive them."""

from typing import NamedTuple

from games.engine import Move, View


class Step(NamedTuple):
    """Holds one turn of a line of play. A card that turns up in a line is the search's guess, and not the real one."""

    seat: int
    move: Move  # legal and canonical in the position before it
    after: View


class Option(NamedTuple):
    """Holds the search's opinion of one move."""

    move: Move
    chance: float  # the mover's chance of winning after it; a shared win counts as its share
    simulations: int  # the chance is rough if these are few
    line: tuple[Step, ...]  # this move, and the likeliest turns after it


class Analysis(NamedTuple):
    chances: tuple[float, ...]  # by seat, after the best move
    options: tuple[Option, ...]  # the best first; a move that got no simulation is left out
