"""The operations that hosting and joining share: lock an open game, add or remove a seat, start it or cancel it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils import timezone

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.models import Cancellation, Game, Invitation, Seat
from games.notices import kinds, outbox
from games.play import game_start
from games.text import _

Reason = Cancellation.Reason


@contextmanager
def lock_seat(seat: Seat) -> Iterator[tuple[LoadedGame, Seat]]:
    """Lock the seat's game, and yield it with the reloaded seat.

    It retries, because `remove_seat` may move the seat to another game while we wait for the lock.
    """
    while True:
        with lock_game(Seat.objects.values_list("game_id", flat=True).get(pk=seat.pk)) as loaded:
            if seat in loaded.seats:
                yield loaded, loaded.seat(seat.pk)
                return


def require_open(game: Game) -> None:
    """Raise Declined if the game has begun or was cancelled."""
    if game.started_at:
        raise Declined(_("The game has begun already."), code="begun")
    if game.status != Game.Status.OPEN:
        raise Declined(cancellation_message(game), code="cancelled")


def cancellation_message(game: Game) -> str:
    reason = Cancellation.objects.filter(game=game).values_list("reason", flat=True).first()
    return {
        Reason.BY_HOST.value: _("The host has cancelled this game."),
        Reason.LAPSED.value: _("This game did not fill in time, so it has lapsed."),
        Reason.NO_RIVAL.value: _("The others have said no, so there is no rematch."),
        Reason.LEFT.value: _("You have given up your seat in this game."),
        Reason.LEFT_OUT.value: _("The host has gone on without you."),
    }[reason or Reason.BY_HOST.value]


def host_seat(loaded: LoadedGame) -> Seat | None:
    return next((seat for seat in loaded.seats if is_host(loaded, seat)), None)


def is_host(loaded: LoadedGame, seat: Seat) -> bool:
    return seat.player_id is not None and seat.player_id == loaded.game.host_id


def tell_host(loaded: LoadedGame, notice: kinds.Hosting, *, asked_for: bool = False) -> None:
    """Notify the host, if there is one. Only a host who has a seat can reply."""
    if seat := host_seat(loaded):
        outbox.notify(seat, notice, 0, dedupe_key=outbox.unique_key(), asked_for=asked_for)
    elif host := loaded.game.host:
        outbox.notify_player(host, replace(notice, game=loaded.game.pk), asked_for=asked_for and host.reachable)


def is_confirmed(loaded: LoadedGame) -> bool:
    """Return whether the host has confirmed the game. Only one that was requested by mail starts unconfirmed."""
    host = host_seat(loaded)
    return host is None or host.accepted


def accepted_seats(loaded: LoadedGame) -> list[Seat]:
    return [seat for seat in loaded.seats if seat.accepted]


def free_seats(loaded: LoadedGame) -> int:
    return loaded.game.size - len(loaded.seats)


def add_seat(loaded: LoadedGame, seat: Seat) -> Seat:
    seat.game, seat.number = loaded.game, len(loaded.seats)
    seat.save()
    loaded.seats.append(seat)
    return seat


def remove_seat(loaded: LoadedGame, seat: Seat, reason: Reason) -> None:
    """Remove a seat from the game, and renumber the others.

    A seat that has been mailed is moved to a cancelled game of its own instead of being deleted. That way its links and
    reply address can still explain what happened, and still accept `block`.
    """
    loaded.seats.remove(seat)
    if seat.first_mail is None and not seat.accepted and reason != Reason.LEFT:
        seat.delete()
    else:
        cancelled_game = Game.objects.create(
            rules=loaded.game.rules,
            host=loaded.game.host,
            size=1,
            status=Game.Status.CANCELLED,
            ended_at=timezone.now(),
        )
        invitation = Invitation.objects.filter(seat=seat)
        typed = invitation.values_list("address", flat=True).first() if reason == Reason.LEFT else ""
        Cancellation.objects.create(game=cancelled_game, reason=reason, address=typed or "")
        invitation.delete()
        seat.game, seat.number, seat.accepted = cancelled_game, 0, False
        seat.save(update_fields=["game", "number", "accepted"])
    for number, other in enumerate(loaded.seats):
        if other.number != number:
            other.number = number
            other.save(update_fields=["number"])


def start_if_full(loaded: LoadedGame) -> bool:
    """Start the game if every seat is accepted, and return whether it did."""
    if full := len(accepted_seats(loaded)) == loaded.game.size:
        start_with_accepted_seats(loaded)
    return full


def start_with_accepted_seats(loaded: LoadedGame) -> None:
    for seat in [seat for seat in loaded.seats if not seat.accepted]:
        remove_seat(loaded, seat, Reason.LEFT_OUT)
    Seat.objects.filter(game=loaded.game).update(answers=0)
    game_start.start_game(loaded)
    if host_seat(loaded) is None:
        tell_host(loaded, kinds.Hosting(news="started"))


def cancel_game(loaded: LoadedGame, reason: Reason) -> None:
    """Cancel the game and notify those who accepted, except a host who cancelled it. Invitees get no notice."""
    game = loaded.game
    game.status, game.ended_at = Game.Status.CANCELLED, timezone.now()
    game.save(update_fields=["status", "ended_at"])
    Cancellation.objects.create(game=game, reason=reason)
    Invitation.objects.filter(seat__game=game).delete()
    for seat in accepted_seats(loaded):
        if not (reason == Reason.BY_HOST and is_host(loaded, seat)):
            outbox.notify(seat, kinds.Cancelled(), 0)
    if reason == Reason.LAPSED and host_seat(loaded) is None:
        tell_host(loaded, kinds.Hosting(news="lapsed"))
