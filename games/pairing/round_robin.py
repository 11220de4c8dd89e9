"""Round robins: everyone meets everyone, as equally often and in as few games as can be."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path

from .spreading import consecutive_rounds, spread
from .tables import Round, Table, count_meetings

DESIGNS_PATH = Path(__file__).with_name("designs.txt")
_MAX_GROUP_SIZES = {2: 21, 3: 27, 4: 28}


@dataclass(frozen=True)
class Schedule:
    games: tuple[Table, ...]
    games_each: int
    fewest_meetings: int
    most_meetings: int
    short_tables: int  # games with one player fewer than the others

    @property
    def exact(self) -> bool:
        return self.fewest_meetings == self.most_meetings and not self.short_tables


def max_group_size(table: int) -> int:
    """Return the largest field that plays as one group."""
    return _MAX_GROUP_SIZES[table]


@cache
def round_robin(players: int, table: int) -> Schedule:
    """Return the games of the players numbered from 0. Raise ValueError unless they fit one group.

    Everyone plays equally many games, and takes each seat equally often, give or take one.
    """
    if not 2 <= players <= max_group_size(table):
        raise ValueError(f"A round robin at tables of {table} takes 2 to {max_group_size(table)} players.")
    if players <= table:
        games: tuple[Table, ...] = (tuple(range(players)),)
    else:
        games = _berger_tables(players) if table == 2 else _stored_design(players, table)
    met = count_meetings(games)
    meetings = [met[pair] for pair in combinations(range(players), 2)]
    return Schedule(
        games,
        games_each=sum(0 in game for game in games),
        fewest_meetings=min(meetings),
        most_meetings=max(meetings),
        short_tables=sum(len(game) < min(players, table) for game in games),
    )


def in_rounds(schedule: Schedule, rounds: int | None = None) -> list[Round]:
    """Divide the games into that many rounds, none of them empty, with each player's games spread evenly.

    Without a number, nobody has two games in a round if each then plays in two rounds of three or more.
    Otherwise there are as many rounds as a player has games, and nobody has more than two in one.
    """
    if rounds is not None and rounds < 1:
        raise ValueError("A tournament needs at least one round.")
    one_at_a_time = consecutive_rounds(schedule.games)
    if rounds is None and len(one_at_a_time) <= max_single_rounds(schedule.games_each):
        return one_at_a_time
    return spread(one_at_a_time, min(rounds or schedule.games_each, len(schedule.games)))


def max_single_rounds(games_each: int) -> int:
    """Return how many rounds are worth playing so that nobody has two games at once."""
    return games_each * 3 // 2


def _berger_tables(players: int) -> tuple[Table, ...]:
    """Return the games round by round, by the circle method. A player's seat repeats at most once."""
    circle = players - 1 + players % 2
    games: list[Table] = []
    for turn in range(circle):
        if circle < players:  # in an odd field, the player whose turn it is sits out
            games.append((turn, circle) if turn % 2 else (circle, turn))
        for step in range(1, circle // 2 + 1):
            ahead, behind = (turn + step) % circle, (turn - step) % circle
            games.append((ahead, behind) if step % 2 else (behind, ahead))
    return tuple(games)


def _stored_design(players: int, table: int) -> tuple[Table, ...]:
    heading = f"{players} at {table}:"
    line = next(line for line in DESIGNS_PATH.read_text("ascii").splitlines() if line.startswith(heading))
    return tuple(tuple(int(digit, 36) for digit in game) for game in line.removeprefix(heading).split())
