"""A league's divisions, and the way from one season to the next."""

from datetime import timedelta
from itertools import accumulate, pairwise

from django.utils import timezone

from games.models import Entrant, LogEntry, Member, Tournament

from .loaded import reload
from .notifying import add_to_log
from .options import Options
from .standings import DOWN, UP, standings

BREAK = timedelta(days=3)  # between two seasons, in which members can enter or withdraw


def break_seconds(round_seconds: int) -> int:
    return min(int(BREAK.total_seconds()), round_seconds)


def divisions(players: int, size: int, table: int) -> list[range]:
    """Cut the seeds into divisions. All but the last have exactly `size`, so that no promotion is ever undone."""
    full, rest = divmod(players, size)
    if full and rest < max(table, (size + 1) // 2):
        full, rest = full - 1, rest + size
    return [range(*ends) for ends in pairwise(accumulate([*[size] * full, rest], initial=0))]


def order_after(season: Tournament | None) -> list[int]:
    """Return the ids of a season's members in their order for the next one: by division, once they have moved."""
    if season is None:
        return []
    loaded, steps = reload(season), {UP: -1, DOWN: 1, "": 0}
    rows = [row for row in standings(loaded) if not row.has_left]
    return [loaded.entrants[row.entrant].member_id for row in sorted(rows, key=lambda row: row.group + steps[row.move])]


def open_next_season(season: Tournament) -> None:
    """Open the next season for those who played this one to its end, and those who have waited for it."""
    starts_at = timezone.now() + timedelta(seconds=break_seconds(season.round_seconds))
    following = Tournament.objects.create(
        club_id=season.club_id,
        name=season.name,
        previous=season,
        season=season.season + 1,
        starts_at=starts_at,
        due_at=starts_at,
        **Options.of(season).to_columns(),
    )
    staying = season.entrants.filter(state__in=[Entrant.State.PLAYING, Entrant.State.WAITING]).order_by("pk")
    Entrant.objects.bulk_create(Entrant(tournament=following, member_id=each.member_id) for each in staying)
    removed = season.entrants.filter(state=Entrant.State.REMOVED, member__state=Member.State.ACTIVE)
    Entrant.objects.bulk_create(
        Entrant(tournament=following, member_id=each.member_id, state=each.state) for each in removed
    )
    add_to_log(following, LogEntry.Kind.CREATED, season=following.season)
