"""Starts an open tournament when its time has come, or calls it off if too few have entered."""

from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from games.core import fast_queries
from games.models import Entrant, LogEntry, Member, Rating, Tournament
from games.notices import club_kinds
from games.ratings.skill import INITIAL_VALUE

from . import seasons
from .notifying import add_to_log, followers, members_among, notify

MIN_PLAYERS = 2
MAX_WAIT_FOR_PLAYERS = timedelta(days=30)  # after the start date


def start_if_ready(tournament: Tournament, now: datetime) -> datetime | None:
    """Start a locked tournament that is open, or call it off. If neither is due, return when to look again."""
    has_enough = tournament.entrants.filter(state=Entrant.State.PLAYING).count() >= MIN_PLAYERS
    all_answered = (
        tournament.starts_when_answered and not tournament.entrants.filter(state=Entrant.State.ASKED).exists()
    )
    if has_enough and (all_answered or now >= tournament.starts_at):
        start(tournament)
    elif now >= tournament.starts_at + MAX_WAIT_FOR_PLAYERS:
        call_off(tournament, too_few=True)
    else:
        return tournament.starts_at + (MAX_WAIT_FOR_PLAYERS if now >= tournament.starts_at else timedelta())
    return None


def start(tournament: Tournament, by: Member | None = None) -> None:
    """Seed the players of a locked tournament. A worker then plans and deals its first round."""
    entrants = _in_seed_order(tournament)
    for seed, entrant in enumerate(entrants):
        fast_queries.update(Entrant, {"id": entrant.pk}, seed=seed)  # several times as fast as `bulk_update`
    tournament.state = Tournament.State.RUNNING
    tournament.started_at = tournament.due_at = timezone.now()
    tournament.save()
    # The players get the first round's mail, and all have been told the date of a later season.
    organisers = followers(tournament).exclude(pk__in=tournament.entrants.exclude(seed=None).values("member"))
    tell = () if tournament.previous_id else organisers
    add_to_log(tournament, LogEntry.Kind.STARTED, by=by, tell=tell, players=len(entrants))
    if tournament.is_ladder:
        notify(members_among(each.pk for each in entrants), partial(club_kinds.LadderPlace, tournament=tournament.pk))


def call_off(tournament: Tournament, by: Member | None = None, reason: str = "", too_few: bool = False) -> None:
    tournament.state, tournament.ended_at, tournament.due_at = Tournament.State.FINISHED, timezone.now(), None
    tournament.ending = True
    tournament.save()
    add_to_log(tournament, LogEntry.Kind.CALLED_OFF, by=by, reason=reason, tell=followers(tournament), too_few=too_few)


def _in_seed_order(tournament: Tournament) -> list[Entrant]:
    """Order the players by last season, then by rating, then as they were listed."""
    playing = tournament.entrants.filter(state=Entrant.State.PLAYING)
    ratings = dict(Rating.objects.filter(pk__in=playing.values("member__player")).values_list("pk", "value"))
    earned = {member: at for at, member in enumerate(seasons.order_after(tournament.previous))}

    def rank(entrant: Entrant) -> tuple[int, ...]:
        rating = ratings.get(entrant.member.player_id or 0, INITIAL_VALUE)
        return earned.get(entrant.member_id, len(earned)), -rating, entrant.pk

    return sorted(playing.select_related("member"), key=rank)
