"""The only code that appends to a game's history, and what follows an entry: plans, the next turn, or the end."""

from collections.abc import Sequence

from django.utils import timezone

from games.clocks import turn_clock
from games.core import fast_queries
from games.core.loaded_game import LoadedGame, StoredHistory, cache_history
from games.engine import BrokenHistory, Close, Entry, Resign, spell
from games.models import Game, Move, Seat
from games.notices import kinds, outbox
from games.text import use_language

from .guided_games import lesson_entries
from .planned_tokens import completed_choices, token_was_chosen
from .results import GAME_FINISHED_LISTENERS, places
from .stand_in import mark_present, queue_bot_move, queue_move_for_rivals_return, stand_in_plays


def apply_entry(loaded: LoadedGame, entry: Entry, source: str, bot_version: str | None = None) -> None:
    """Append one legal entry, and pass the turn on."""
    game, mover, position = loaded.game, loaded.mover, loaded.game.position
    append_entries(loaded, [entry], [source], bot_version)
    advance_turn(loaded)
    # A rival's resignation changes the table, so the mover gets a new notice, but it is still the same turn.
    if isinstance(entry, Resign) and mover and mover.player and loaded.mover is mover:
        turn_clock.resume_after_undo(game, mover.player, game.moves.get(position=position), game.active_at, told=False)


def append_entries(
    loaded: LoadedGame, entries: Sequence[Entry | str], sources: Sequence[str], bot_version: str | None = None
) -> None:
    """Check the entries against the rules and store them. Raises BrokenHistory, and then stores nothing.

    `advance_turn` must follow in the same transaction: it saves the game's row and notifies whoever is next.
    """
    game, before = loaded.game, loaded.stored
    history = before.history.replay(entries)
    if game.skip_weekends and game.clock_from and (mover := loaded.mover) and mover.player:
        # An undo usually counts the time from `clock_from`, but by then the player may have another weekend.
        game.used_seconds, game.clock_from = turn_clock.seconds_used(game, mover.player, timezone.now()), None
    for position, source in enumerate(sources, game.position):
        row = Move(game=game, position=position, text=spell(history.entries[position]), source=source)
        row.clock_from, row.used_seconds, row.bot_version = game.clock_from, game.used_seconds, bot_version
        game.clock_from = game.used_seconds = None  # an entry that follows at once, such as a plan's, has used no time
        fast_queries.insert(row)
    loaded.stored = StoredHistory(history, (*before.sources, *sources))
    game.position = history.position
    cache_history(game.pk, loaded.stored)


def advance_turn(loaded: LoadedGame, *, first: bool = False, notice: kinds.Turn | None = None) -> None:
    """Play any plans that are due, then end the game, queue a bot's move, or notify the next player.

    `first` is for a game that is just starting. If it is already over, as an imported one may be, nobody is notified.
    `notice` replaces the plain turn notice.
    """
    void_plan = _play_plans(loaded)
    _save_new_turn(loaded)
    game, mover = loaded.game, loaded.mover
    if mover is None:
        _finish(loaded, announce=not first)
    elif mover.bot or stand_in_plays(loaded, mover, game.active_at):
        queue_bot_move(game, mover)
        if void_plan:
            outbox.notify(mover, kinds.Receipt(void_plan=void_plan), game.position, dedupe_key="void")
    else:
        queue_move_for_rivals_return(loaded, mover, game.active_at)
        notice = notice or kinds.Turn(first=first, void_plan=void_plan)
        outbox.notify(mover, notice, game.position, asked_for=notice.answers_undo)


def play_plan(loaded: LoadedGame, seat: Seat) -> list[str]:
    """Play the plan's first legal choice for this turn. If none is legal, drop the plan and return those choices."""
    choices: list[str] = seat.plan[0]
    for move, chosen in completed_choices(choices, loaded.history.view(seat.number)):
        try:
            append_entries(loaded, [move], [Move.Source.PLAN])
        except BrokenHistory:
            continue
        seat.plan = seat.plan[1:]
        seat.save(update_fields=["plan"])
        mark_present(seat)
        receipt = kinds.Receipt(_chosen_token(seat, chosen), planned=True, plan=seat.plan)
        outbox.notify(seat, receipt, loaded.game.position)
        return []
    seat.plan, seat.dropped_plan = [], {"position": loaded.game.position, "choices": choices}
    seat.save(update_fields=["plan", "dropped_plan"])
    return choices


def _chosen_token(seat: Seat, gem: int | None) -> list[str]:
    if gem is None or seat.player is None:
        return []
    with use_language(seat.player.language):
        return [token_was_chosen(gem)]


def _play_plans(loaded: LoadedGame) -> list[str]:
    """Play on until the mover has no plan, and return the choices of a plan that was dropped on the way.

    A game in which the stand-in holds every person's seat is closed.
    """
    void_plan: list[str] = []
    while not loaded.state.over:
        seat = loaded.seats[loaded.state.mover]
        if all(human.stand_in for human in loaded.active_humans()):
            append_entries(loaded, [Close()], [Move.Source.CLOCK])
        elif seat.bot and loaded.game.guided:  # the lesson's rival needs no search, so it answers at once
            append_entries(loaded, *lesson_entries(loaded))
        elif seat.plan:
            void_plan = play_plan(loaded, seat)
        else:
            break
    return void_plan


def _save_new_turn(loaded: LoadedGame) -> None:
    """Copy the position to the game's row and reset its clock, which the outbox starts when the notice has gone."""
    game, state, now = loaded.game, loaded.state, timezone.now()
    columns: dict[str, object] = {
        "position": game.position,
        "mover": None if state.over else state.mover,
        "points": list(state.points),
        "active_at": now,
        "undo_consent": [],
        **turn_clock.new_turn(now),
    }
    if state.over:
        columns["due_at"] = None
    for name, value in columns.items():
        setattr(game, name, value)
    fast_queries.update(Game, {"id": game.pk}, **columns)


def _finish(loaded: LoadedGame, announce: bool) -> None:
    game = loaded.game
    game.status, game.ended_at = Game.Status.FINISHED, game.ended_at or timezone.now()
    game.save(update_fields=["status", "ended_at"])
    for seat, place in zip(loaded.seats, places(loaded.state), strict=True):
        seat.place, seat.plan = place, []
    Seat.objects.bulk_update(loaded.seats, ["place", "plan"])
    for listener in GAME_FINISHED_LISTENERS:
        listener(loaded)
    if announce:
        for seat in loaded.seats:
            outbox.notify(seat, kinds.Result(), game.position)
