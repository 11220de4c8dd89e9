"""The standings as a tournament's page shows them: a table for each group, division or stage, a few on each page."""

from collections.abc import Iterator
from typing import NamedTuple

from games.tournaments.loaded import LoadedTournament
from games.tournaments.standings import Standing, group_standings, standings

ROWS_A_PAGE = 50


class Table(NamedTuple):
    name: str  # "" if everyone plays together
    rows: list[Standing]
    has_results: bool  # until then all share the first place, so no place is shown
    size: int  # `rows` is a part of it, if it is longer than a page


class OwnRow(NamedTuple):
    row: Standing
    table: Table
    page: int


def table_pages(loaded: LoadedTournament) -> list[list[Table]]:
    """Return each page's tables, the latest stage first. Only a table that is longer than a page is cut."""
    pages: list[list[Table]] = [[]]
    for rows in _all_rows(loaded):
        name = "" if loaded.tournament.is_ladder else loaded.group_name(rows[0].stage, rows[0].group)
        has_results = loaded.tournament.is_ladder or any(row.games for row in rows)
        for start in range(0, len(rows), ROWS_A_PAGE):
            table = Table(name, rows[start : start + ROWS_A_PAGE], has_results, len(rows))
            if sum(len(each.rows) for each in (*pages[-1], table)) > ROWS_A_PAGE:
                pages.append([])
            pages[-1].append(table)
    return pages


def rows_in(pages: list[list[Table]]) -> Iterator[OwnRow]:
    for number, tables in enumerate(pages, 1):
        yield from (OwnRow(row, table, number) for table in tables for row in table.rows)


def _all_rows(loaded: LoadedTournament) -> list[list[Standing]]:
    def every_table() -> list[list[Standing]]:
        if loaded.tournament.is_ladder:
            return [standings(loaded)]
        stages = sorted({0, *(each.stage for each in loaded.rounds)}, reverse=True)
        return [table for stage in stages for table in group_standings(loaded, stage)]

    return [table for table in loaded.rows.derive("tables of the page", every_table) if table]
