"""Find the round robins at tables of 3 and 4. From the project's folder, with ortools: python -m tools.find_designs"""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from string import ascii_lowercase, digits

from games.pairing.round_robin import DESIGNS_PATH, max_group_size, max_single_rounds
from games.pairing.spreading import consecutive_rounds
from games.pairing.tables import Table
from tools.designs.search import Goal, games_for, ordered_in_rounds, rounds_for, seated
from tools.designs.symmetries import symmetries

HEADING = """\
# Written by tools/find_designs.py. A line is "PLAYERS at TABLE:" and then the games, round by round.
# A game is its players in seat order, each as one digit in base 36.
"""
DIGITS = digits + ascii_lowercase
MAX_GAMES_EACH = 16  # a longer exact design gives way to a close one
DESIGNS_COMPARED = 4  # for the fewest rounds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=int, nargs="+", choices=(3, 4), default=(3, 4))
    parser.add_argument("--players", type=int, nargs="+", help="search only these fields, and keep the others")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=2, help="of each try, in the solver's unit of about a second")
    args = parser.parse_args()

    for table in args.table:
        for players in args.players or range(table + 1, max_group_size(table) + 1):
            games = seated(design(players, table, args.seed, args.effort), args.seed)
            store(players, table, games)
            print(f"{players} at {table}: {len(games)} games in {round_count(games)} rounds", flush=True)


def store(players: int, table: int, games: list[Table]) -> None:
    lines = dict(line.split(": ") for line in DESIGNS_PATH.read_text("ascii").splitlines() if line[0] != "#")
    lines[f"{players} at {table}"] = " ".join("".join(DIGITS[player] for player in game) for game in games)
    DESIGNS_PATH.write_text(HEADING + "".join(f"{field}: {words}\n" for field, words in lines.items()), "ascii")


@cache
def design(players: int, table: int, seed: int, effort: float) -> list[Table]:
    """Return the shortest exact design, or a close one if that is too long, in as few rounds as the search can."""
    exact, larger = shortest_exact(players, table), shortest_exact(players + 1, table)
    goals = [exact] if exact.games_each <= MAX_GAMES_EACH else close_goals(players, table)
    if exact.games_each > MAX_GAMES_EACH and larger.games_each < goals[0].games_each:
        # Leave one player out of the larger design. Everyone then has one short table.
        games = design(players + 1, table, seed, effort)
        return [tuple(player for player in game if player != players) for game in games]
    for goal in goals:
        found = []
        for games in islice(candidates(goal, seed, effort), DESIGNS_COMPARED):
            found.append(games)
            if round_count(games) == goal.fewest_rounds:
                break
        if found:
            return min(found, key=round_count)
    raise SystemExit(f"No design for {players} at {table}. Try more effort.")


def shortest_exact(players: int, table: int) -> Goal:
    """At tables of 3 and 4, a design exists whenever the games come out whole (Hanani's theorem)."""
    games_each = next(
        each for each in count(1) if each * (table - 1) % (players - 1) == 0 and each * players % table == 0
    )
    meetings = games_each * (table - 1) // (players - 1)
    return Goal(players, table, games_each, meetings, meetings)


def close_goals(players: int, table: int) -> list[Goal]:
    """Everyone meets once or twice, at full tables, and all have equally many games. The fewest games come first."""
    lengths = range(-(-(players - 1) // (table - 1)), MAX_GAMES_EACH + 1)
    return [Goal(players, table, each, 1, 2) for each in lengths if each * players % table == 0]


def candidates(goal: Goal, seed: int, effort: float) -> Iterator[list[Table]]:
    """Yield designs that reach the goal, each with its games in the best order found."""
    for symmetry in symmetries(goal.players):
        order = len(symmetry.shifts)
        fits = order == goal.fewest_rounds or (order * goal.table == goal.players and order < goal.fewest_rounds)
        if fits and (games := rounds_for(goal, symmetry, seed, effort)):
            yield games
    for symmetry in symmetries(goal.players):
        for attempt in range(2):
            if not (games := games_for(goal, symmetry, seed + attempt, effort)):
                break
            yield in_fewest_rounds(goal, games, seed, effort)


def in_fewest_rounds(goal: Goal, games: list[Table], seed: int, effort: float) -> list[Table]:
    if fewest := ordered_in_rounds(games, goal.fewest_rounds, seed, effort):
        return fewest
    for rounds in range(max_single_rounds(goal.games_each), goal.fewest_rounds, -1):
        if not (shorter := ordered_in_rounds(games, rounds, seed, effort)):
            break
        games = shorter
    return games


def round_count(games: list[Table]) -> int:
    return len(consecutive_rounds(games))


if __name__ == "__main__":
    main()
