"""Acts on a turn's clock by sending reminders and applying the timeout policy, and plays the moves that bots chose."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.clocks import outages
from games.clocks.deadlines import turn_schedule
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.core.tokens import Purpose
from games.engine import Close, Resign
from games.engine import Move as EngineMove
from games.models import Game, IncomingMail, Move, Seat
from games.notices import kinds, outbox

from .current_turn import check_notice, refresh_clock
from .stand_in import queue_bot_move, stand_in_plays
from .turns import apply_entry

TIMEOUTS_TO_LOSE_THE_SEAT = 3
_RECHECK_AFTER_WAITING_MAIL = timedelta(seconds=2)
_RECHECK_AFTER_LOOP_MAIL = timedelta(seconds=10)
_RECHECK_AFTER_BOT_JOB = timedelta(hours=1)


def check_clock(game_id: str) -> None:
    """Send a reminder, time the mover out or close the game, if that is due. A repeated call does nothing."""
    with lock_game(game_id) as loaded:
        game, seat, now = loaded.game, loaded.mover, timezone.now()
        if seat is None or game.due_at is None or game.due_at > now:
            return
        if seat.player is None or stand_in_plays(loaded, seat, now):
            _leave_to_bot(game, seat, now)
        elif game.clock_from is None:
            check_notice(loaded, seat, now)
        else:
            schedule = turn_schedule(game, seat.player, game.clock_from)
            game.deadline = schedule.deadline
            if schedule.times_out_at <= now:
                _time_out(loaded, seat, schedule.times_out_at, now)
                return
            if (due := sum(when <= now for when in schedule.reminders)) > game.reminders:
                game.reminders = due
                reminder = kinds.Reminder(last=due == len(schedule.reminders))
                # A clock may restart at one position, so `reminders` is what prevents a repeat.
                outbox.notify(seat, reminder, game.position, dedupe_key=outbox.unique_key())
            game.due_at = schedule.next_check_at(game.reminders)
            game.save(update_fields=["deadline", "reminders", "due_at"])


def apply_bot_move(loaded: LoadedGame, seat: Seat, move: EngineMove, bot_version: str) -> None:
    """Play what a bot chose for the mover, unless the seat's owner has come back or been given more time since."""
    game, now = loaded.game, timezone.now()
    if seat.bot:
        apply_entry(loaded, move, Move.Source.BOT, bot_version)
    elif stand_in_plays(loaded, seat, now):
        apply_entry(loaded, move, Move.Source.STAND_IN, bot_version)
    elif _has_timed_out_to_stand_in(game, seat, now):
        seat.timeouts += 1
        seat.stand_in = seat.timeouts >= TIMEOUTS_TO_LOSE_THE_SEAT
        seat.save(update_fields=["timeouts", "stand_in"])
        outbox.notify(seat, kinds.Timeout(seat_lost=seat.stand_in), game.position + 1)
        apply_entry(loaded, move, Move.Source.STAND_IN, bot_version)
    else:
        refresh_clock(loaded)


def _has_timed_out_to_stand_in(game: Game, seat: Seat, now: datetime) -> bool:
    """Work the deadline out anew, since an outage or a vacation may have moved it after it was stored."""
    if not (seat.player and game.clock_from and game.seconds_per_move and game.on_timeout == Game.OnTimeout.STAND_IN):
        return False
    times_out_at = turn_schedule(game, seat.player, game.clock_from).times_out_at
    return times_out_at <= now and _wait_for_reply(seat, times_out_at) is None


def _wait_for_reply(seat: Seat, timed_out_at: datetime) -> timedelta | None:
    """Return how long to put a timeout off, if the move may be in an unread reply or in one that cannot arrive."""
    may_move = Q(seat=seat) | Q(seat__player=seat.player, purpose=Purpose.DIGEST)
    if IncomingMail.objects.filter(may_move, state=IncomingMail.State.WAITING).exists():
        return _RECHECK_AFTER_WAITING_MAIL
    return None if outages.replies_can_arrive(since=timed_out_at) else _RECHECK_AFTER_LOOP_MAIL


def _time_out(loaded: LoadedGame, seat: Seat, timed_out_at: datetime, now: datetime) -> None:
    """Apply the game's timeout policy, unless a reply may still bring the move."""
    game = loaded.game
    if wait := _wait_for_reply(seat, timed_out_at):
        game.due_at = now + wait
        game.save(update_fields=["deadline", "due_at"])
    elif game.seconds_per_move is None or game.on_timeout == Game.OnTimeout.NOTHING:
        apply_entry(loaded, Close(), Move.Source.CLOCK)
    elif game.on_timeout == Game.OnTimeout.FORFEIT:
        apply_entry(loaded, Resign(seat.number, forfeit=True), Move.Source.CLOCK)
        if game.running:
            outbox.notify(seat, kinds.Timeout(forfeit=True), game.position)
    else:
        _leave_to_bot(game, seat, now)


def _leave_to_bot(game: Game, seat: Seat, now: datetime) -> None:
    """Queue a bot's move, and check the clock again later in case that move never comes."""
    queue_bot_move(game, seat)
    game.due_at = now + _RECHECK_AFTER_BOT_JOB
    game.save(update_fields=["deadline", "due_at"])
