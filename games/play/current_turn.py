"""Updates the turn under way after a change to the mover's vacation, settings, address or links."""

from datetime import datetime

from django.utils import timezone

from games.clocks import turn_clock
from games.clocks.deadlines import extra_seconds_to_keep_deadline, turn_schedule
from games.core.loaded_game import LoadedGame, games_waiting_for
from games.core.locks import lock_game
from games.models import Fault, OutgoingMail, Player, Seat
from games.notices import failures, kinds, outbox

from .stand_in import queue_bot_move, queue_move_for_rivals_return, stand_in_plays


def refresh_clock(loaded: LoadedGame) -> None:
    """Hand the turn to the stand-in, recompute its deadline, or send the turn notice that the mover has not had."""
    game, seat, now = loaded.game, loaded.mover, timezone.now()
    if seat is None or seat.player is None:
        return
    if stand_in_plays(loaded, seat, now):
        queue_bot_move(game, seat)
        return
    queue_move_for_rivals_return(loaded, seat, now)
    if game.clock_from:
        schedule = turn_schedule(game, seat.player, game.clock_from)
        game.deadline, game.due_at = schedule.deadline, schedule.next_check_at(game.reminders)
        game.save(update_fields=["deadline", "due_at", "extra_seconds"])
    elif not outbox.has_notice(seat, kinds.Turn, position=game.position):
        outbox.notify(seat, kinds.Turn(), game.position)


def check_notice(loaded: LoadedGame, seat: Seat, now: datetime) -> None:
    """See to it that a turn whose clock has long been waiting has a notice on its way, or else a bounded wait."""
    game, player = loaded.game, seat.player
    if not outbox.has_unsent_turn(seat, game.position):
        if not (player and player.email and player.reachable):
            failures.fail_turn(loaded, Fault.PLAYER, None, now)
            return
        if not player.is_away(now):
            outbox.notify_again(seat, game.position)
    elif game.untold == Fault.DEFERRED or _is_held_for_quiet_hours(seat, game.position):
        # Quiet hours last under a day. A player who keeps moving them, or whose host defers each fresh notice, could
        # otherwise hold the turn for ever.
        failures.fail_turn(loaded, Fault.PLAYER, None, now)
        return
    turn_clock.keep_waiting(game, now)


def _is_held_for_quiet_hours(seat: Seat, position: int) -> bool:
    turns = seat.mails.filter(kind=kinds.Turn.kind, position=position, channel=OutgoingMail.Channel.MAIL)
    return turns.filter(state=OutgoingMail.State.WAITING, outcome=OutgoingMail.HELD).exists()


def restart_turn(loaded: LoadedGame) -> None:
    """Give the turn of a locked game a fresh clock and a fresh notice, in place of any that is queued."""
    game, seat, now = loaded.game, loaded.mover, timezone.now()
    if seat is None:
        return
    turn_clock.restart(game, now)
    if seat.bot or stand_in_plays(loaded, seat, now):
        queue_bot_move(game, seat)
    else:
        queue_move_for_rivals_return(loaded, seat, now)
        outbox.notify_again(seat, game.position)


def apply_new_hours(player: Player) -> None:
    """Reschedule notices and deadlines after a change of weekend, time zone, quiet hours or digest time.

    A deadline may move later but never earlier, because the player has been told it. Call this inside `lock_players`.
    """
    outbox.reset_schedule(player)
    waiting = games_waiting_for(player)
    for game_id in waiting:
        with lock_game(game_id) as loaded:
            loaded.game.extra_seconds = extra_seconds_to_keep_deadline(loaded.game, player)
            refresh_clock(loaded)
            game, seat = loaded.game, loaded.mover
            # Its notice may have been left to the digest that was just cancelled.
            if seat and not game.clock_from and not outbox.has_unsent_turn(seat, game.position):
                outbox.notify_to_start_clock(seat, kinds.Turn(), game.position)
    if waiting:
        outbox.schedule_digest(player, timezone.now())
