"""What follows an entry: plans play, the game ends, or the next player is told."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from games.clocks.deadlines import turn_schedule
from games.core import fast_queries
from games.core.loaded_game import LoadedGame, lock_game
from games.core.queue import enqueue
from games.engine import BrokenHistory, Close, Entry
from games.models import Game, Job, Move, OutgoingMail, Player, Seat
from games.notices import outbox

from .finishing import finish
from .writer import append_entries

LONGEST_WAIT_FOR_MAIL = timedelta(days=8)  # longer than the outbox tries; then the clock starts regardless
_TURN_FIELDS = ("position", "mover", "points", "active_at", "clock_from", "deadline", "reminders", "due_at")


def apply_entry(loaded: LoadedGame, entry: Entry, source: str) -> None:
    """Append one legal entry, and hand the turn on."""
    append_entries(loaded, [entry], [source])
    advance_turn(loaded)


def advance_turn(loaded: LoadedGame, announce_result: bool = True, **details: Any) -> None:
    """`details` go into the turn mail."""
    game, now = loaded.game, timezone.now()
    while not loaded.state.over:
        seat = loaded.seats[loaded.state.mover]
        if all(person.stand_in for person in loaded.active_humans()):
            append_entries(loaded, [Close()], [Move.Source.CLOCK])
        elif not seat.plan:
            break
        elif void := play_plan(loaded, seat):
            details["void_plan"] = void
    game.mover = None if loaded.state.over else loaded.state.mover
    game.points, game.active_at, game.undo_consent = list(loaded.state.points), now, []
    game.clock_from, game.deadline, game.reminders = None, None, 0
    game.due_at = None if loaded.state.over else now + LONGEST_WAIT_FOR_MAIL
    fast_queries.update(Game, {"id": game.pk}, undo_consent=[], **{name: getattr(game, name) for name in _TURN_FIELDS})
    if loaded.mover is None:
        finish(loaded, announce_result)
    elif loaded.mover.bot or stand_in_plays(loaded, loaded.mover, now):
        queue_bot_move(game)
        if "void_plan" in details:
            outbox.notify(loaded.mover, "receipt", game.position, again="void", void_plan=details["void_plan"])
    else:
        outbox.notify(loaded.mover, "turn", game.position, **details)


def play_plan(loaded: LoadedGame, seat: Seat) -> list[str]:
    """Play the first legal choice for this turn. If there is none, drop the plan and return its choices."""
    choices: list[str] = seat.plan[0]
    for choice in choices:
        try:
            append_entries(loaded, [choice], [Move.Source.PLAN])
        except BrokenHistory:
            continue
        seat.plan = seat.plan[1:]
        seat.save(update_fields=["plan"])
        mark_present(seat)
        outbox.notify(seat, "receipt", loaded.game.position, planned=True, plan=seat.plan)
        return []
    seat.plan = []
    seat.save(update_fields=["plan"])
    return choices


def mark_present(seat: Seat) -> None:
    """The owner has moved."""
    if seat.answers or seat.timeouts or seat.stand_in:
        seat.answers, seat.timeouts, seat.stand_in = 0, 0, False
        seat.save(update_fields=["answers", "timeouts", "stand_in"])


def stand_in_plays(loaded: LoadedGame, seat: Seat, now: datetime) -> bool:
    """Whether the stand-in plays this seat at once. For a player on vacation, it does only while someone is there."""

    def absent(seat: Seat) -> bool:
        return seat.stand_in or bool(seat.player and seat.player.away_stand_in and seat.player.is_away(now))

    return seat.stand_in or (absent(seat) and not all(map(absent, loaded.active_humans())))


def queue_bot_move(game: Game) -> None:
    job, _ = Job.objects.get_or_create(kind=Job.Kind.MOVE, game=game, position=game.position)
    enqueue("make_bot_move", job.pk)


def refresh_clock(loaded: LoadedGame) -> None:
    """Look at the turn under way afresh, once the mover's vacation or stand-in has changed."""
    game, seat = loaded.game, loaded.mover
    if seat is None or seat.player is None:
        return
    if stand_in_plays(loaded, seat, timezone.now()):
        queue_bot_move(game)
    elif game.clock_from:
        times = turn_schedule(game, seat.player, game.clock_from)
        game.deadline, game.due_at = times.deadline, times.next_look(game.reminders)
        game.save(update_fields=["deadline", "due_at"])
    elif not OutgoingMail.objects.filter(seat=seat, kind="turn", position=game.position).exists():
        outbox.notify(seat, "turn", game.position)


def resend_turn_notices(player: Player, only_untold: bool = False) -> None:
    """A fresh turn mail for each game that waits for the player: after a new address, a new key, or a digest."""
    for game_id in games_waiting_for(player):
        with lock_game(game_id) as loaded:
            seat = loaded.mover
            if seat and seat.player_id == player.pk and not (only_untold and loaded.game.clock_from):
                unsent = OutgoingMail.objects.filter(seat=seat, kind="turn", state=OutgoingMail.State.WAITING)
                if not unsent.filter(position=loaded.game.position).exists():
                    outbox.notify(seat, "turn", loaded.game.position, again=outbox.unique_key())


def games_waiting_for(player: Player) -> list[str]:
    """The ids of the games in which it is this player's turn."""
    seats = Seat.objects.filter(player=player, number=F("game__mover")).order_by("game_id")
    return list(seats.values_list("game_id", flat=True))
