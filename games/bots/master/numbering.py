"""Hands out ranges of numbers, for the network's inputs and outputs."""

from math import prod


class Numbering:
    def __init__(self) -> None:
        self.count = 0

    def table(self, *shape: int) -> int:
        """Set aside a number for each cell of a table, and return the first."""
        self.count += prod(shape)
        return self.count - prod(shape)
