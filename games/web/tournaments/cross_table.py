"""Lays out a cross-table: player by player or, for a Swiss, player by round."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.models import Pairing, Round, Tournament
from games.text import digits
from games.tournaments.loaded import LoadedTournament
from games.tournaments.results import Scored, scored
from games.tournaments.wording import points_text

from .tables import Table, rows_in

BEING_PLAYED = "…"


class Cell(NamedTuple):
    text: str = ""
    shade: str = ""  # "won", "lost" or "own"
    rivals: Sequence[int] = ()  # in a Swiss, their lines in the table; none for a bye


class CrossTable(NamedTuple):
    by_round: bool
    headings: list[str]
    lines: list[tuple[int, int, list[Cell]]]  # each with its number and its entrant


def cross_table(loaded: LoadedTournament, table: Table, pages: list[list[Table]]) -> CrossTable | None:
    if not any(row.games for row in table.rows):
        return None
    if loaded.tournament.format == Tournament.Format.SWISS:
        return _by_round(loaded, table, {own.row.entrant: number for number, own in enumerate(rows_in(pages), 1)})
    return _by_rival(loaded, table)


def _by_rival(loaded: LoadedTournament, table: Table) -> CrossTable:
    rows = table.rows
    first = rows[0].place if loaded.tournament.is_ladder else 1
    numbers = {row.entrant: number for number, row in enumerate(rows, first)}
    results: dict[tuple[int, int], list[float]] = defaultdict(list)
    meeting: set[tuple[int, int]] = set()
    for pairing in loaded.pairings:
        if pairing.round.stage == rows[0].stage and not numbers.keys().isdisjoint(pairing.entrants):
            if pairing.state == Pairing.State.PLAYING:
                meeting |= {(own, rival) for own in pairing.seated for rival in pairing.seated}
            for own in (all_ := scored(pairing, loaded.tournament.table)):
                for rival in all_:
                    results[own.entrant, rival.entrant].append(_against(own, rival))

    def cell(own: int, rival: int) -> Cell:
        if own == rival:
            return Cell(shade="own")
        if found := results.get((own, rival)):
            return Cell(points_text(sum(found)), _shade(sum(found), len(found)))
        return Cell(BEING_PLAYED if (own, rival) in meeting else "")

    lines = [(number, own, [cell(own, rival) for rival in numbers]) for own, number in numbers.items()]
    return CrossTable(False, [digits(number) for number in numbers.values()], lines)


def _by_round(loaded: LoadedTournament, table: Table, numbers: dict[int, int]) -> CrossTable:
    rounds = [each for each in loaded.rounds if each.state != Round.State.PLANNED]
    seats, shown = loaded.tournament.table, {row.entrant for row in table.rows}
    cells: dict[tuple[int, int], Cell] = {}
    for pairing in loaded.pairings:
        for own in shown.intersection(pairing.entrants):
            rivals = [numbers[each] for each in pairing.entrants if each != own]
            points = next((each.points for each in scored(pairing, seats) if each.entrant == own), None)
            text, shade = (BEING_PLAYED, "") if points is None else (points_text(points), _shade(points, seats - 1))
            cells[own, pairing.round.number] = Cell(text, shade, rivals)
    lines = [
        (numbers[row.entrant], row.entrant, [cells.get((row.entrant, each.number), Cell()) for each in rounds])
        for row in table.rows
    ]
    return CrossTable(True, [digits(each.number) for each in rounds], lines)


def _against(own: Scored, rival: Scored) -> float:
    if not own.counts or own.place > rival.place:
        return 0
    return 1 if own.place < rival.place else 0.5


def _shade(points: float, most: int) -> str:
    return "won" if 2 * points > most else "lost" if 2 * points < most else ""
