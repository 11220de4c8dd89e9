"""The handler of `standings`, and the part of the standings that fits into a mail or a page's answer."""

from collections import defaultdict
from typing import NamedTuple

from games.clubs.members import require_member
from games.core import links
from games.models import Member, Tournament
from games.text import _, bidi_isolate, separator
from games.tournaments import entries, wording
from games.tournaments.loaded import LoadedTournament
from games.tournaments.standings import DOWN, UP, Standing, group_standings, standings

from .submission import MemberSubmission
from .which_tournament import entered_by, tournament_meant, unfinished


class Extent(NamedTuple):
    """How much of the standings is shown."""

    whole: int  # up to so many players, all are
    top: int
    neighbours: int  # on each side of the reader


IN_A_MAIL, ON_A_PAGE = Extent(24, 10, 3), Extent(6, 3, 1)


class Row(NamedTuple):
    place: int
    name: str  # with what it must say besides, such as "(you)"
    points: str
    games: int
    is_reader: bool
    after_gap: bool  # rows are left out above it


class Table(NamedTuple):
    caption: str  # of a group or a division, or ""
    rows: list[Row]
    left_out: int  # rows below the last one
    is_ladder: bool


def show(submission: MemberSubmission, _argument: str) -> None:
    require_member(submission.member)
    tournament_id = tournament_meant(submission, _latest_followed, _("Your club has no tournament yet."))
    newest = Tournament.objects.get(pk=entries.latest_season(tournament_id))
    submission.answer.tournament = (newest.pk if newest.started_at else newest.previous_id) or newest.pk
    submission.answer.show("standings")


def show_with_games(submission: MemberSubmission, argument: str) -> None:
    """Answer `table` or `status`, which here may mean the standings as well as a game."""
    show(submission, argument)
    submission.answer.show("games")


def tables(
    loaded: LoadedTournament, member_id: int, after: int | None = None, extent: Extent = IN_A_MAIL
) -> list[Table]:
    """Return each group's table or, of a large field, the top and the reader's neighbours."""
    entrant = loaded.entrant_of(member_id)
    reader = entrant.pk if entrant else 0
    groups = _groups(loaded, after, reader)
    if sum(map(len, groups)) > extent.whole:
        groups = [rows for at, rows in enumerate(groups) if at == 0 or any(row.entrant == reader for row in rows)]
    return [_table(loaded, rows, reader, extent) for rows in groups]


def in_brief(loaded: LoadedTournament, member_id: int) -> list[str]:
    """Return the standings as a few sentences."""
    lines = []
    for table in tables(loaded, member_id, extent=ON_A_PAGE):
        lines += [table.caption] if table.caption else []
        lines += (f"• {row_text(row, table)}" for row in table.rows)
    link = links.in_language(links.tournament(loaded.tournament.pk))
    return [*lines, _("The whole table is at {link}", link=link)]


def row_text(row: Row, table: Table) -> str:
    name = f"{_('{number}.', number=row.place)} {row.name}"
    return name if table.is_ladder else _("{player}: {points}", player=name, points=row.points)


def _latest_followed(member: Member) -> list[Tournament]:
    latest = Tournament.objects.filter(club=member.club_id).order_by("-created_at")
    return (entered_by(member) or list(unfinished(member)) or list(latest[:1]))[-1:]


def _groups(loaded: LoadedTournament, after: int | None, reader: int) -> list[list[Standing]]:
    """Return the groups of the latest stage and, if the reader did not reach that, their own last group."""
    rows = standings(loaded, after)
    by_group: dict[tuple[int, int], list[Standing]] = defaultdict(list)
    for row in rows:
        if row.stage == rows[0].stage:
            by_group[row.stage, row.group].append(row)
        elif row.entrant == reader:
            by_group[row.stage, row.group] = group_standings(loaded, row.stage, after)[row.group]
    in_order = sorted(by_group, key=lambda key: (-key[0], key[1]))
    return [sorted(by_group[key], key=lambda row: row.group_place) for key in in_order]


def _table(loaded: LoadedTournament, rows: list[Standing], reader: int, extent: Extent) -> Table:
    own = next((at for at, row in enumerate(rows) if row.entrant == reader), 0)
    shown = [
        at
        for at in range(len(rows))
        if len(rows) <= extent.whole or at < extent.top or abs(at - own) <= extent.neighbours
    ]
    return Table(
        caption=loaded.group_name(rows[0].stage, rows[0].group),
        rows=[_row(loaded, rows[at], reader, after_gap=at > 0 and at - 1 not in shown) for at in shown],
        left_out=len(rows) - 1 - shown[-1],
        is_ladder=loaded.tournament.is_ladder,
    )


def _row(loaded: LoadedTournament, row: Standing, reader: int, after_gap: bool) -> Row:
    name = loaded.names[row.entrant]
    name = _("{name} (you)", name=name) if row.entrant == reader else bidi_isolate(name)
    if row.has_left:
        name = f"{name} {separator()} {wording.left_label(loaded.entrants[row.entrant])}"
    elif row.move and row.games:
        name = f"{name} { {UP: '↑', DOWN: '↓'}[row.move] }"
    return Row(row.group_place, name, wording.points_text(row.points), row.games, row.entrant == reader, after_gap)
