"""Brings a tournament's games to an end: those of players who have left, and those that outlast their round."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.clocks.pauses import running_time
from games.core.loaded_game import load_game
from games.core.locks import lock_game
from games.engine import Close, Resign
from games.models import Fault, Game, LogEntry, Member, Move, Outage, Pairing, Round, Seat, Tournament, Vacation
from games.play.turns import apply_entry

from .notifying import add_to_log, members_among

MAX_GRACE = timedelta(days=7)
MAX_OVERTIME = timedelta(days=7)  # past the time for a move; whoever holds a game up for longer forfeits at the end
_WAIT_FOR_SITE_MAIL = timedelta(hours=1)


def seats_to_resign(tournament: Tournament) -> list[Seat]:
    """Return the seats that players who have left the tournament still hold in its games."""
    gone = tournament.entrants.exclude(left_after=None)
    seats = Seat.objects.filter(
        player__in=gone.values("member__player"),
        game__status=Game.Status.RUNNING,
        game__pairing__round__tournament=tournament,
    )
    # Whoever has come back to a ladder plays its new games under another entrant.
    candidates = [seat for seat in seats.select_related("game__pairing") if gone.filter(pk=_entrant_at(seat)).exists()]
    return [seat for seat in candidates if not load_game(seat.game_id).state.hands[seat.number].out]


def resign_seat(seat: Seat) -> None:
    with lock_game(seat.game_id) as loaded:
        if loaded.game.running and not loaded.state.hands[seat.number].out:
            apply_entry(loaded, Resign(seat.number), Move.Source.CLOCK)


def running_games(round_: Round) -> QuerySet[Game]:
    return Game.objects.filter(pairing__round=round_, status=Game.Status.RUNNING)


def extend_if_held_up(tournament: Tournament, round_: Round, now: datetime) -> bool:
    """Put off a round's end for an outage, or once for a vacation. Return whether it now ends later than `now`."""
    assert round_.started_at and round_.ends_at
    games, since = running_games(round_), round_.outages_until or round_.started_at
    ends_at, round_.outages_until = round_.ends_at + (now - since) - _time_up(since, now), now
    if games.filter(untold=Fault.SITE).exists():  # someone cannot have heard of their turn
        ends_at = max(ends_at, now + _WAIT_FOR_SITE_MAIL)
    if ends_at > now:
        tournament.log.filter(kind=LogEntry.Kind.OUTAGE, details__round=round_.number).delete()  # it may go on
        move_end(tournament, round_, ends_at, LogEntry.Kind.OUTAGE)
        return True
    on_vacation = Vacation.objects.filter(player__seats__game__in=games, stand_in=False, ends__gt=round_.started_at)
    if not round_.had_grace and (on_vacation.exists() or games.filter(untold=Fault.BLOCKED).exists()):
        round_.had_grace = True
        grace = timedelta(seconds=grace_seconds(tournament.round_seconds))
        move_end(tournament, round_, now + grace, LogEntry.Kind.GRACE)
        return True
    return False


def grace_seconds(round_seconds: int) -> int:
    return min(int(MAX_GRACE.total_seconds()), (round_seconds + 1) // 2)


def move_end(
    tournament: Tournament,
    round_: Round,
    ends_at: datetime,
    kind: LogEntry.Kind,
    by: Member | None = None,
    reason: str = "",
) -> None:
    """Give a round a new end date, and log it. Those with unfinished games are told, but not of every restart."""
    round_.ends_at = ends_at
    round_.save()
    unfinished = round_.pairings.filter(state=Pairing.State.PLAYING).values_list("seated", flat=True)
    playing = tournament.entrants.filter(
        pk__in=[entrant for seated in unfinished for entrant in seated], left_after=None
    )
    members = members_among(playing.values_list("pk", flat=True)) if kind != LogEntry.Kind.OUTAGE else ()
    add_to_log(tournament, kind, by=by, reason=reason, tell=members, round=round_.number, until=ends_at.isoformat())


def settle_game(game_id: str) -> None:
    """Close a game where it stands. A mover who has held it up for long forfeits first."""
    with lock_game(game_id) as loaded:
        game, mover = loaded.game, loaded.mover
        if mover and game.clock_from:
            allowed = timedelta(seconds=game.seconds_per_move or 0) + MAX_OVERTIME
            if _time_up(game.clock_from, timezone.now()) > allowed:
                apply_entry(loaded, Resign(mover.number, forfeit=True), Move.Source.CLOCK)
        if game.running:
            apply_entry(loaded, Close(), Move.Source.CLOCK)


def _entrant_at(seat: Seat) -> int:
    return int(seat.game.pairing.seated[seat.number])


def _time_up(start: datetime, end: datetime) -> timedelta:
    """Return for how much of this period the site was working."""
    return running_time(
        start, end, Outage.objects.filter(ends__gt=start).order_by("starts").values_list("starts", "ends")
    )
