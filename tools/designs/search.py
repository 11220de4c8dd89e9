"""Finds a design's games, rounds and seats with a constraint solver."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations

from ortools.sat.python.cp_model import FEASIBLE, OPTIMAL, CpModel, CpSolver

from games.pairing.tables import Table, count_meetings

from .symmetries import Symmetry


@dataclass(frozen=True)
class Goal:
    players: int
    table: int
    games_each: int
    fewest_meetings: int
    most_meetings: int

    @property
    def fewest_rounds(self) -> int:
        """Return a lower bound on the rounds of one game a player."""
        games = self.players * self.games_each // self.table
        return -(-games // (self.players // self.table))


def games_for(goal: Goal, symmetry: Symmetry, seed: int, effort: float) -> list[Table] | None:
    """Choose whole orbits of games (the method of Kramer and Mesner)."""
    model = CpModel()
    chosen = [(orbit, model.new_bool_var("")) for orbit in _possible_orbits(goal, symmetry)]
    _require(goal, symmetry, model, chosen)
    solver = _solve(model, seed, effort)
    return solver and [game for orbit, taken in chosen if solver.value(taken) for game in orbit]


def rounds_for(goal: Goal, symmetry: Symmetry, seed: int, effort: float) -> list[Table] | None:
    """Choose one round and its images, and for any further round an orbit. Return the games round by round."""
    model = CpModel()
    orbits = list(_possible_orbits(goal, symmetry))
    moving = [(orbit, model.new_bool_var("")) for orbit in orbits if len(orbit) == len(symmetry.shifts)]
    whole = [(orbit, model.new_bool_var("")) for orbit in orbits if sorted(chain(*orbit)) == list(range(goal.players))]
    _require(goal, symmetry, model, moving + whole)
    model.add(sum(taken for _, taken in whole) == goal.fewest_rounds - len(symmetry.shifts))
    first = {game: model.new_bool_var("") for orbit, _ in moving for game in orbit}
    for orbit, taken in moving:
        model.add(sum(first[game] for game in orbit) == taken)
    for player in range(goal.players):
        model.add_at_most_one(taken for game, taken in first.items() if player in game)
    solver = _solve(model, seed, effort)
    if not solver:
        return None
    rounds = zip(*(symmetry.images(game) for game in first if solver.value(first[game])), strict=True)
    return list(chain(*rounds, *(orbit for orbit, taken in whole if solver.value(taken))))


def ordered_in_rounds(games: list[Table], rounds: int, seed: int, effort: float) -> list[Table] | None:
    """Sort the games into that many rounds of one game a player."""
    model = CpModel()
    round_of = {game: [model.new_bool_var("") for _ in range(rounds)] for game in games}
    for choices in round_of.values():
        model.add_exactly_one(choices)
    for player in set(chain(*games)):
        own = [round_of[game] for game in games if player in game]
        for choices in zip(*own, strict=True):
            (model.add_exactly_one if len(own) == rounds else model.add_at_most_one)(choices)
    for index, game in enumerate(game for game in games if 0 in game):  # the rounds are interchangeable
        model.add(round_of[game][index] == 1)
    solver = _solve(model, seed, effort)
    return solver and [game for index in range(rounds) for game in games if solver.value(round_of[game][index])]


def seated(games: list[Table], seed: int) -> list[Table]:
    """Order each game's players so that everyone takes each seat equally often, give or take one."""
    model = CpModel()
    takes = {
        (game, seat, player): model.new_bool_var("") for game in games for seat in range(len(game)) for player in game
    }
    for game in games:
        for index, player in enumerate(game):
            model.add_exactly_one(takes[game, seat, player] for seat in range(len(game)))
            model.add_exactly_one(takes[game, index, other] for other in game)
    own = defaultdict(list)
    for (_, seat, player), taken in takes.items():
        own[seat, player].append(taken)
    games_each, table = sum(0 in game for game in games), max(map(len, games))
    for choices in own.values():
        model.add_linear_constraint(sum(choices), games_each // table, -(-games_each // table))
    solver = _solve(model, seed, effort=60)
    assert solver, "No even seating was found. Try another seed."
    taken_seats = {(game, seat): player for (game, seat, player), taken in takes.items() if solver.value(taken)}
    return [tuple(taken_seats[game, seat] for seat in range(len(game))) for game in games]


def _possible_orbits(goal: Goal, symmetry: Symmetry) -> Iterator[list[Table]]:
    for orbit in symmetry.orbits(goal.table):
        if max(count_meetings(orbit).values()) <= goal.most_meetings:
            yield orbit


def _require(goal: Goal, symmetry: Symmetry, model: CpModel, chosen: list) -> None:
    """State the goal for one player and one pair of each orbit. The symmetry carries it to the others."""
    terms: dict[Table, list] = {orbit[0]: [] for size in (1, 2) for orbit in symmetry.orbits(size)}
    for orbit, taken in chosen:
        counts = Counter(part for game in orbit for size in (1, 2) for part in combinations(game, size))
        for part, count in counts.items():
            if part in terms:
                terms[part].append(count * taken)
    for part, summands in terms.items():
        bounds = (goal.games_each,) * 2 if len(part) == 1 else (goal.fewest_meetings, goal.most_meetings)
        model.add_linear_constraint(sum(summands), *bounds)


def _solve(model: CpModel, seed: int, effort: float) -> CpSolver | None:
    """Solve on one thread, with a limit on work and not on time, so that a seed always gives the same answer."""
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = seed
    solver.parameters.permute_variable_randomly = True
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.max_deterministic_time = effort
    return solver if solver.solve(model) in (OPTIMAL, FEASIBLE) else None
