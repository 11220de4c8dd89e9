"""Updates the turn under way after a change to the mover's vacation, settings, address or links."""

from django.utils import timezone

from games.clocks.deadlines import extra_seconds_to_keep_deadline, turn_schedule
from games.core.loaded_game import LoadedGame, games_waiting_for
from games.core.locks import lock_game
from games.models import Player
from games.notices import kinds, outbox

from .stand_in import queue_bot_move, stand_in_plays


def refresh_clock(loaded: LoadedGame) -> None:
    """Hand the turn to the stand-in, recompute its deadline, or send the turn notice that the mover has not had."""
    game, seat = loaded.game, loaded.mover
    if seat is None or seat.player is None:
        return
    if stand_in_plays(loaded, seat, timezone.now()):
        queue_bot_move(game)
    elif game.clock_from:
        schedule = turn_schedule(game, seat.player, game.clock_from)
        game.deadline, game.due_at = schedule.deadline, schedule.next_check_at(game.reminders)
        game.save(update_fields=["deadline", "due_at", "extra_seconds"])
    elif not outbox.has_notice(seat, kinds.Turn, position=game.position):
        outbox.notify(seat, kinds.Turn(), game.position)


def apply_new_hours(player: Player) -> None:
    """Reschedule notices and deadlines after a change of weekend, time zone, quiet hours or digest time.

    A deadline may move later but never earlier, because the player has been told it. Call this inside `lock_players`.
    """
    outbox.reset_schedule(player)
    resend_turn_notices(player, only_untold=True)
    waiting = games_waiting_for(player)
    for game_id in waiting:
        with lock_game(game_id) as loaded:
            loaded.game.extra_seconds = extra_seconds_to_keep_deadline(loaded.game, player)
            refresh_clock(loaded)
    if waiting:
        outbox.schedule_digest(player, timezone.now())


def resend_turn_notices(player: Player, only_untold: bool = False) -> None:
    """Send a fresh turn notice for each game that waits for the player, unless one is queued.

    `only_untold` skips the games whose clock runs, since the player has heard of those.
    """
    for game_id in games_waiting_for(player):
        with lock_game(game_id) as loaded:
            game, seat = loaded.game, loaded.mover
            if seat is None or seat.player_id != player.pk or (only_untold and game.clock_from):
                continue
            if not outbox.has_notice(seat, kinds.Turn, position=game.position, unsent=True):
                outbox.notify(seat, kinds.Turn(), game.position, dedupe_key=outbox.unique_key())
