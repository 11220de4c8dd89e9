"""What follows an entry: plans play, the game ends, or the next player is told."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from games import notices, rows
from games.clocks.deadlines import timetable
from games.engine import BrokenHistory, Close, Entry
from games.models import Game, Job, Move, OutgoingMail, Player, Seat
from games.tables import Table, locked
from games.wakeups import wake

from .finishing import finish
from .writer import write

LONGEST_WAIT_FOR_MAIL = timedelta(days=8)  # longer than the outbox tries; then the clock starts regardless
_TURN_FIELDS = ("position", "mover", "points", "active_at", "clock_from", "deadline", "reminders", "due_at")


def enter(table: Table, entry: Entry, source: str) -> None:
    """Append one legal entry, and hand the turn on."""
    write(table, [entry], [source])
    hand_on(table)


def hand_on(table: Table, announce_result: bool = True, **details: Any) -> None:
    """`details` go into the turn mail."""
    game, now = table.game, timezone.now()
    while not table.state.over:
        seat = table.seats[table.state.mover]
        if all(person.stand_in for person in table.people()):
            write(table, [Close()], [Move.Source.CLOCK])
        elif not seat.plan:
            break
        elif void := play_plan(table, seat):
            details["void_plan"] = void
    game.mover = None if table.state.over else table.state.mover
    game.points, game.active_at, game.undo_consent = list(table.state.points), now, []
    game.clock_from, game.deadline, game.reminders = None, None, 0
    game.due_at = None if table.state.over else now + LONGEST_WAIT_FOR_MAIL
    rows.update(Game, {"id": game.pk}, undo_consent=[], **{name: getattr(game, name) for name in _TURN_FIELDS})
    if table.mover is None:
        finish(table, announce_result)
    elif table.mover.bot or stands_in(table, table.mover, now):
        think(game)
        if "void_plan" in details:
            notices.tell(table.mover, "receipt", game.position, again="void", void_plan=details["void_plan"])
    else:
        notices.tell(table.mover, "turn", game.position, **details)


def play_plan(table: Table, seat: Seat) -> list[str]:
    """Play the first legal choice for this turn. If there is none, drop the plan and return its choices."""
    choices: list[str] = seat.plan[0]
    for choice in choices:
        try:
            write(table, [choice], [Move.Source.PLAN])
        except BrokenHistory:
            continue
        seat.plan = seat.plan[1:]
        seat.save(update_fields=["plan"])
        mark_present(seat)
        notices.tell(seat, "receipt", table.game.position, planned=True, plan=seat.plan)
        return []
    seat.plan = []
    seat.save(update_fields=["plan"])
    return choices


def mark_present(seat: Seat) -> None:
    """The owner has moved."""
    if seat.answers or seat.timeouts or seat.stand_in:
        seat.answers, seat.timeouts, seat.stand_in = 0, 0, False
        seat.save(update_fields=["answers", "timeouts", "stand_in"])


def stands_in(table: Table, seat: Seat, now: datetime) -> bool:
    """Whether the stand-in plays this seat at once. For a player on vacation, it does only while someone is there."""

    def absent(seat: Seat) -> bool:
        return seat.stand_in or bool(seat.player and seat.player.away_stand_in and seat.player.is_away(now))

    return seat.stand_in or (absent(seat) and not all(map(absent, table.people())))


def think(game: Game) -> None:
    job, _ = Job.objects.get_or_create(kind=Job.Kind.MOVE, game=game, position=game.position)
    wake("make_bot_move", job.pk)


def reconsider(table: Table) -> None:
    """Look at the turn under way afresh, once the mover's vacation or stand-in has changed."""
    game, seat = table.game, table.mover
    if seat is None or seat.player is None:
        return
    if stands_in(table, seat, timezone.now()):
        think(game)
    elif game.clock_from:
        times = timetable(game, seat.player, game.clock_from)
        game.deadline, game.due_at = times.deadline, times.next_look(game.reminders)
        game.save(update_fields=["deadline", "due_at"])
    elif not OutgoingMail.objects.filter(seat=seat, kind="turn", position=game.position).exists():
        notices.tell(seat, "turn", game.position)


def announce_again(player: Player, only_untold: bool = False) -> None:
    """A fresh turn mail for each game that waits for the player: after a new address, a new key, or a digest."""
    for game_id in waiting_for(player):
        with locked(game_id) as table:
            seat = table.mover
            if seat and seat.player_id == player.pk and not (only_untold and table.game.clock_from):
                unsent = OutgoingMail.objects.filter(seat=seat, kind="turn", state=OutgoingMail.State.WAITING)
                if not unsent.filter(position=table.game.position).exists():
                    notices.tell(seat, "turn", table.game.position, again=notices.anew())


def waiting_for(player: Player) -> list[str]:
    """The ids of the games in which it is this player's turn."""
    seats = Seat.objects.filter(player=player, number=F("game__mover")).order_by("game_id")
    return list(seats.values_list("game_id", flat=True))
