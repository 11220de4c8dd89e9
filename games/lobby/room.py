"""The seats of an open game: adding one, taking one away, and the two ends of the wait."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from games import notices
from games.declined import Declined
from games.models import Cancellation, Game, Invitation, Seat
from games.play import starting
from games.tables import Table, locked
from games.wording import _

Reason = Cancellation.Reason


@contextmanager
def at_table(seat: Seat) -> Iterator[tuple[Table, Seat]]:
    """Lock the game that this seat is in now: while we wait for the lock, it may be set aside."""
    while True:
        with locked(Seat.objects.values_list("game_id", flat=True).get(pk=seat.pk)) as table:
            if seat in table.seats:
                yield table, table.seat(seat.pk)
                return


def require_open(game: Game) -> None:
    if game.started_at:
        raise Declined(_("The game has begun already."), code="begun")
    if game.status != Game.Status.OPEN:
        raise Declined(why_cancelled(game), code="cancelled")


def why_cancelled(game: Game) -> str:
    reason = Cancellation.objects.filter(game=game).values_list("reason", flat=True).first()
    return {
        Reason.BY_HOST.value: _("The host has cancelled this game."),
        Reason.LAPSED.value: _("This game did not fill in time, so it has lapsed."),
        Reason.NO_RIVAL.value: _("The others have said no, so there is no rematch."),
        Reason.LEFT.value: _("You have given up your seat in this game."),
        Reason.LEFT_OUT.value: _("The host has gone on without you."),
    }[reason or Reason.BY_HOST.value]


def host_seat(table: Table) -> Seat | None:
    return next((seat for seat in table.seats if is_host(table, seat)), None)


def is_host(table: Table, seat: Seat) -> bool:
    return seat.player_id is not None and seat.player_id == table.game.host_id


def is_confirmed(table: Table) -> bool:
    """False for a game that was asked for by mail, until its sender has said that the mail was theirs."""
    host = host_seat(table)
    return host is None or host.accepted


def present(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.accepted]


def free_seats(table: Table) -> int:
    return table.game.size - len(table.seats)


def add_seat(table: Table, seat: Seat) -> Seat:
    seat.game, seat.number = table.game, len(table.seats)
    seat.save()
    table.seats.append(seat)
    return seat


def set_aside(table: Table, seat: Seat, reason: Reason) -> None:
    """Take a seat from the table. One that was mailed moves to a cancelled game of its own: deleting it would
    break its links and its reply address, which must still be able to say what happened, and to block."""
    table.seats.remove(seat)
    if seat.first_mail is None and not seat.accepted and reason != Reason.LEFT:
        seat.delete()
    else:
        side_table = Game.objects.create(
            rules=table.game.rules, size=1, status=Game.Status.CANCELLED, ended_at=timezone.now()
        )
        Cancellation.objects.create(game=side_table, reason=reason)
        Invitation.objects.filter(seat=seat).delete()
        seat.game, seat.number, seat.accepted = side_table, 0, False
        seat.save(update_fields=["game", "number", "accepted"])
    for number, other in enumerate(table.seats):
        if other.number != number:
            other.number = number
            other.save(update_fields=["number"])


def start_if_full(table: Table) -> bool:
    if full := len(present(table)) == table.game.size:
        start_with_those_present(table)
    return full


def start_with_those_present(table: Table) -> None:
    for seat in [seat for seat in table.seats if not seat.accepted]:
        set_aside(table, seat, Reason.LEFT_OUT)
    Seat.objects.filter(game=table.game).update(answers=0)
    starting.start(table)


def call_off(table: Table, reason: Reason) -> None:
    """Those who have come are told, but for a host who did it. Whoever never answered hears no more of it."""
    game = table.game
    game.status, game.ended_at = Game.Status.CANCELLED, timezone.now()
    game.save(update_fields=["status", "ended_at"])
    Cancellation.objects.create(game=game, reason=reason)
    Invitation.objects.filter(seat__game=game).delete()
    for seat in present(table):
        if not (reason == Reason.BY_HOST and is_host(table, seat)):
            notices.tell(seat, "cancelled", 0)
