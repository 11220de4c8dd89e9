"""The stand-in, a bot that plays for an absent player: when it plays, and how a bot is asked for a move."""

from datetime import datetime

from games.core.loaded_game import LoadedGame, load_game
from games.core.thinking_jobs import queue_job
from games.models import Game, Job, Seat


def stand_in_plays(loaded: LoadedGame, seat: Seat, now: datetime) -> bool:
    """Return whether the stand-in moves for this seat at once, with no clock.

    For a player on vacation it does so only while another person is present, so that no game plays itself out.
    If the vacation was asked for by mail, it first waits; see stand_in_delay.py.
    """

    def absent(seat: Seat) -> bool:
        return seat.stand_in or (leaves_to_stand_in(seat, now) and not _is_delayed(seat))

    return seat.stand_in or (absent(seat) and not all(map(absent, loaded.active_humans())))


def stand_in_waits(seat: Seat, now: datetime) -> bool:
    """Return whether the stand-in is about to play this seat, once its delay is over."""
    return _is_delayed(seat) and leaves_to_stand_in(seat, now) and has_present_rival(load_game(seat.game_id), seat, now)


def has_present_rival(loaded: LoadedGame, seat: Seat, now: datetime) -> bool:
    """Return whether another person in the game makes their own moves, now or after a vacation with paused clocks."""
    rivals = (other for other in loaded.active_humans() if other.pk != seat.pk)
    return any(not (rival.stand_in or leaves_to_stand_in(rival, now)) for rival in rivals)


def leaves_to_stand_in(seat: Seat, now: datetime) -> bool:
    """Return whether the seat's player is on a vacation for which they asked for the stand-in."""
    return bool(seat.player and seat.player.away_stand_in and seat.player.is_away(now))


def _is_delayed(seat: Seat) -> bool:
    return seat.player is not None and seat.player.stand_in_only_in not in (None, seat.game_id)


def mark_present(seat: Seat) -> None:
    """Record that the seat's owner has acted: take the seat from the stand-in, and reset its counters."""
    if seat.answers or seat.timeouts or seat.stand_in:
        seat.answers, seat.timeouts, seat.stand_in = 0, 0, False
        seat.save(update_fields=["answers", "timeouts", "stand_in"])


def queue_bot_move(game: Game, mover: Seat) -> None:
    """Ask a worker to move for the current seat, which a bot or the stand-in plays."""
    queue_job(Job.Kind.MASTER if mover.bot == "master" else Job.Kind.MOVE, game)


def queue_move_for_rivals_return(loaded: LoadedGame, mover: Seat, now: datetime) -> None:
    """If the mover's stand-in waits because everyone is away, queue its move for when the first rival is back.

    A vacation ends with no event, and the mover's own clock is not due before theirs has ended. The job plays nothing
    if the stand-in is no longer wanted by then.
    """
    if not leaves_to_stand_in(mover, now) or has_present_rival(loaded, mover, now):
        return
    rivals = (seat.player for seat in loaded.active_humans() if seat is not mover and not seat.stand_in)
    if returns := [rival.away_until for rival in rivals if rival and rival.away_until]:
        Job.objects.update_or_create(
            kind=Job.Kind.MOVE, game=loaded.game, position=loaded.game.position, defaults={"due_at": min(returns)}
        )
