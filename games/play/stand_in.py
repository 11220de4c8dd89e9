"""The stand-in, a bot that plays for an absent player: when it plays, and how a bot is asked for a move."""

from datetime import datetime

from games.core.loaded_game import LoadedGame
from games.core.queue import enqueue
from games.models import Game, Job, Seat


def stand_in_plays(loaded: LoadedGame, seat: Seat, now: datetime) -> bool:
    """Return whether the stand-in moves for this seat at once, with no clock.

    For a player on vacation it does so only while another person is present, so that no game plays itself out.
    If the vacation was asked for by mail, it first waits; see stand_in_delay.py.
    """

    def absent(seat: Seat) -> bool:
        return seat.stand_in or (_leaves_to_stand_in(seat, now) and not stand_in_waits(seat, now))

    return seat.stand_in or (absent(seat) and not all(map(absent, loaded.active_humans())))


def stand_in_waits(seat: Seat, now: datetime) -> bool:
    """Return whether the stand-in is about to play this seat, once its delay is over."""
    delayed = seat.player is not None and seat.player.stand_in_only_in not in (None, seat.game_id)
    return delayed and _leaves_to_stand_in(seat, now)


def _leaves_to_stand_in(seat: Seat, now: datetime) -> bool:
    return bool(seat.player and seat.player.away_stand_in and seat.player.is_away(now))


def mark_present(seat: Seat) -> None:
    """Record that the seat's owner has acted: take the seat from the stand-in, and reset its counters."""
    if seat.answers or seat.timeouts or seat.stand_in:
        seat.answers, seat.timeouts, seat.stand_in = 0, 0, False
        seat.save(update_fields=["answers", "timeouts", "stand_in"])


def queue_bot_move(game: Game) -> None:
    """Ask a worker to move for the current seat, which a bot or the stand-in plays."""
    job, _created = Job.objects.get_or_create(kind=Job.Kind.MOVE, game=game, position=game.position)
    enqueue("make_bot_move", job.pk)
