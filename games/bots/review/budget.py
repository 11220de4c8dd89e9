"""How much work a review does. It is counted in simulations and not in time, so that a review can be repeated."""

from typing import NamedTuple

_SIMULATION_COST = {2: 1.0, 3: 1.3, 4: 1.6}  # by the size of the table
_MIN_SIMULATIONS = 16
_USUAL_MOVES = 150  # at most
_MOVE_OVERHEAD = 200  # what it costs to begin a move's searches and read their results, in simulations


class Budget(NamedTuple):
    """The simulations are for a table of two. A larger one gets fewer, since each costs more."""

    first_look: int = 120_000  # for all moves together
    first_look_each: int = 3_000  # at most
    second_look: int = 120_000  # for all suspects together
    second_looks: int = 12  # how many suspects there may be
    lines: int = 24_000  # for playing on all the lines that are shown
    line_each: int = 1_200  # at most
    long_lines: int = 30  # how many faults have their lines played on
    solver: int = 20_000  # positions, for one question about each seat

    def for_first_look(self, seats: int, moves: int) -> int:
        total = self.first_look - _MOVE_OVERHEAD * max(0, moves - _USUAL_MOVES)
        return _scaled(min(self.first_look_each, total // moves), seats)

    def for_second_look(self, seats: int) -> int:
        return _scaled(self.second_look // self.second_looks, seats)

    def for_line(self, seats: int, lines: int) -> int:
        return _scaled(min(self.line_each, self.lines // lines), seats)

    def for_solver(self, seats: int) -> int:
        return self.solver // seats


def _scaled(simulations: int, seats: int) -> int:
    return max(_MIN_SIMULATIONS, int(simulations / _SIMULATION_COST[seats]))
