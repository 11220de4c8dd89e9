"""Derives the standings from the pairings' results: place points, then rivals' points, then share of the score."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from games.models import Club, Entrant, Pairing, Tournament
from games.text.seat_names import seat_name

from .loaded import LoadedTournament, title_of
from .results import Outcome, Result, Scored, scored
from .rungs import ladder_order

UP, DOWN = "up", "down"
MAX_PAST_WINNERS = 100


@dataclass(frozen=True, slots=True)
class Standing:
    """One row of the standings. After groups, its figures are those of the last stage that the entrant reached."""

    entrant: int
    points: float
    games: int  # byes and walkovers too
    wins: int  # shared ones too
    rivals_points: float
    score_share: float  # from 0 to 1
    stage: int
    group: int
    has_left: bool
    place: int = 0
    group_place: int = 0
    move: str = ""  # UP to the next stage or division, or DOWN, if it ended like this


def standings(loaded: LoadedTournament, after: int | None = None) -> list[Standing]:
    """Return the standings, best first: as they are now, or as they were when so many rounds had ended."""
    derive = _ladder if loaded.tournament.is_ladder else _by_points
    return list(loaded.rows.derive(("standings", after), lambda: derive(loaded, after)))


def group_standings(loaded: LoadedTournament, stage: int, after: int | None = None) -> list[list[Standing]]:
    """Return the table of each group or division of one stage."""
    pairings = [pairing for pairing in loaded.pairings if pairing.round.stage == stage]
    groups = {entrant: pairing.group for pairing in pairings for entrant in pairing.entrants}
    if not pairings or loaded.tournament.format == Tournament.Format.SWISS:
        groups = {entrant.pk: 0 for entrant in loaded.entrants.values() if _takes_part(entrant, loaded, after)}
    by_group = defaultdict(list)
    for row in _tally(loaded, pairings, groups, stage, after):
        by_group[row.group].append(row)
    tables = [
        [replace(row, group_place=place) for place, row in _placed(loaded, by_group[group], _merit)]
        for group in sorted(by_group)
    ]
    return _with_moves(loaded.tournament, tables, pairings[0].round.advancing if pairings else 0)


def winners(loaded: LoadedTournament) -> list[int]:
    """Return the entrants who have won a tournament that is over."""
    return [entrant.pk for entrant in loaded.entrants.values() if entrant.place == 1]


def final_places(loaded: LoadedTournament) -> dict[int, int]:
    """Return the place of each entrant who stayed to the end, by id. Without a point or a move, nobody has one."""
    stayed = [row for row in standings(loaded) if not row.has_left]
    was_played = any(each.correction or any(Result(*one).acted for one in each.results) for each in loaded.pairings)
    return {row.entrant: row.place for row in stayed} if was_played and any(row.points for row in stayed) else {}


def past_winners(club: Club) -> list[tuple[Tournament, str, list[str]]]:
    """Return the club's latest tournaments that had a winner, each with its title and the winners' names."""
    names: dict[Tournament, list[str]] = defaultdict(list)
    first = Entrant.objects.filter(tournament__club=club, place=1).select_related("tournament", "member__player")
    for entrant in first.order_by("-tournament__ended_at", "pk")[:MAX_PAST_WINNERS]:
        names[entrant.tournament].append(seat_name(entrant.member.player.name if entrant.member.player else "", ""))
    return [(tournament, title_of(tournament), of_it) for tournament, of_it in names.items()]


def _by_points(loaded: LoadedTournament, after: int | None) -> list[Standing]:
    stages = {each.stage for each in loaded.rounds if after is None or 0 < (each.ended_as or 0) <= after} | {0}
    rows: dict[int, Standing] = {}
    for stage in sorted(stages):
        rows |= {row.entrant: row for table in group_standings(loaded, stage, after) for row in table}
    merit = _merit_in_league if loaded.tournament.format == Tournament.Format.LEAGUE else _merit_across_groups
    return [replace(row, place=place) for place, row in _placed(loaded, rows.values(), merit)]


def _ladder(loaded: LoadedTournament, after: int | None) -> list[Standing]:
    if loaded.tournament.started_at is None:
        return _by_points(loaded, after)
    order = ladder_order(loaded, after)
    rows = _tally(loaded, loaded.pairings, dict.fromkeys(order, 0), 0, after)
    return [replace(row, place=rung, group_place=rung) for rung, row in enumerate(rows, 1)]


def _takes_part(entrant: Entrant, loaded: LoadedTournament, after: int | None) -> bool:
    if loaded.tournament.started_at is None:
        return entrant.playing
    return entrant.seed is not None and (after is None or entrant.entered_after < max(after, 1))


def _tally(
    loaded: LoadedTournament, pairings: Sequence[Pairing], groups: dict[int, int], stage: int, after: int | None
) -> Iterator[Standing]:
    """Yield an unplaced row for each entrant in `groups`, which gives their group."""
    games: dict[int, list[tuple[Scored, list[Scored]]]] = defaultdict(list)
    for pairing in pairings:
        if after is None or 0 < (pairing.round.ended_as or 0) <= after:
            for own in (results := scored(pairing, loaded.tournament.table)):
                games[own.entrant].append((own, results))
    points = {entrant: sum(own.points for own, _all in of_one) for entrant, of_one in games.items()}
    for entrant, group in groups.items():
        played, left_after = games.get(entrant, []), loaded.entrants[entrant].left_after
        yield Standing(
            entrant=entrant,
            points=float(points.get(entrant, 0)),
            games=len(played),
            wins=sum(own.place == 1 and own.counts for own, _all in played),
            rivals_points=float(sum(points[each.entrant] for own, all_ in played for each in all_ if each is not own)),
            # Summed as fractions, so that equal shares are equal.
            score_share=float(sum(_share(own, all_) for own, all_ in played) / len(played)) if played else 0.0,
            stage=stage,
            group=group,
            has_left=left_after is not None and (after is None or left_after < after),
        )


def _share(own: Scored, results: Sequence[Scored]) -> Fraction | int:
    """Return the player's score as a share of the winner's, which is 1 for a winner."""
    if own.place == 1 or own.outcome != Outcome.PLAYED:
        return int(own.counts)
    best = max(each.score for each in results if each.place == 1)
    return Fraction(min(own.score, best), best) if best else 0


def _merit(row: Standing) -> tuple[float, ...]:
    """Return a sort key within a group. Lower is better, and equal keys share a place."""
    return row.has_left, -row.points, -row.rivals_points, -row.score_share


def _merit_in_league(row: Standing) -> tuple[float, ...]:
    return row.group, row.group_place


def _merit_across_groups(row: Standing) -> tuple[float, ...]:
    """Groups differ in size, so compare the places in them, and then the points a game."""
    return -row.stage, row.has_left, row.group_place, -row.points / max(row.games, 1), -row.score_share


def _placed(
    loaded: LoadedTournament, rows: Iterable[Standing], merit: Callable[[Standing], tuple[float, ...]]
) -> Iterator[tuple[int, Standing]]:
    """Yield the rows in order with their places. Among equals the better seed is first."""
    places: dict[tuple[float, ...], int] = {}
    ordered = sorted(rows, key=lambda row: (merit(row), loaded.entrants[row.entrant].seed or 0))
    for number, row in enumerate(ordered, 1):
        yield places.setdefault(merit(row), number), row


def _with_moves(tournament: Tournament, tables: list[list[Standing]], advancing: int) -> list[list[Standing]]:
    moving = tournament.promoted if tournament.has_next_season else 0

    def move(division: int, index: int, row: Standing) -> str:
        if row.has_left:
            return ""
        if index < advancing or (division > 0 and index < moving):
            return UP
        return DOWN if division < len(tables) - 1 and index >= len(tables[division]) - moving else ""

    return [
        [replace(row, move=move(division, index, row)) for index, row in enumerate(table)]
        for division, table in enumerate(tables)
    ]
