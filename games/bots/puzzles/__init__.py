"""Puzzles: endings of real games in which the solver has proved that one move, and no other, forces a win."""

from .making import puzzle_of, puzzles
from .puzzle import Puzzle, same_up_to_payment

__all__ = ["Puzzle", "puzzle_of", "puzzles", "same_up_to_payment"]
