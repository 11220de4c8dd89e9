"""Taking a move back. It is one more entry, never a deletion."""

from django.utils import timezone

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.engine import Move as EngineMove
from games.engine import Resign, Undo
from games.models import Move, Seat
from games.notices import kinds, outbox
from games.text import _, join_list

from .moves import PLAYER_SOURCES, require_playing
from .stand_in import mark_present, stand_in_plays
from .turns import advance_turn, append_entries

MAX_UNDOS = 100


def ask_undo(seat: Seat, position: int, source: str) -> str:
    """Take back the seat's last move, or ask the others. `position` is the table that the player saw.

    Returns the receipt; none where the move is taken back, since a fresh turn mail says so.
    """
    with lock_game(seat.game_id) as loaded:
        seat, game = loaded.seat(seat.pk), loaded.game
        require_playing(loaded, seat)
        number = _move_meant(loaded, seat, position)
        # To take back the stand-in's move alone would be a way round the clock.
        if _told_nothing(loaded, number) and loaded.sources[number - 1] != Move.Source.STAND_IN:
            return _undo(loaded, seat, source)
        if game.undo_consent:
            raise Declined(_("{name} has asked for an undo already.", name=loaded.names[game.undo_consent[0]]))
        if seat.undo_refused_at == game.position:
            raise Declined(_("The others have said no to this undo."))
        game.undo_consent = [seat.number]
        if not _undecided(loaded):
            return _undo(loaded, seat, source)
        game.save(update_fields=["undo_consent"])
        for other in _undecided(loaded):
            outbox.notify(
                other, kinds.UndoRequest(asker=seat.number, number=number), game.position, dedupe_key=str(seat.number)
            )
        return _(
            "That move can be taken back only if {names} will agree before the next move. We have asked.",
            names=join_list(loaded.names[other.number] for other in _undecided(loaded)),
        )


def answer_undo(seat: Seat, position: int, agrees: bool, source: str) -> str:
    with lock_game(seat.game_id) as loaded:
        seat, game = loaded.seat(seat.pk), loaded.game
        require_playing(loaded, seat)
        if not game.undo_consent or position != game.position:
            raise Declined(_("No undo waits for your answer. A request lapses with the next move."))
        asker = loaded.seats[game.undo_consent[0]]
        game.undo_consent = list(dict.fromkeys([*game.undo_consent, seat.number])) if agrees else []
        if agrees and not _undecided(loaded):
            return _undo(loaded, asker, source)
        game.save(update_fields=["undo_consent"])
        if agrees:
            return _("You agreed. The undo waits for the others.")
        asker.undo_refused_at = game.position
        asker.save(update_fields=["undo_refused_at"])
        outbox.notify(asker, kinds.UndoDeclined(by=seat.number), game.position)
        return _("The move stands.")


def _move_meant(loaded: LoadedGame, seat: Seat, position: int) -> int:
    history, sources = loaded.stored
    number = history.last_move_of(seat.number)
    if number is None:
        raise Declined(_("You have no move to take back."))
    # The mail that a move was made from may undo it. One that a plan or the stand-in made, its writer may not know of.
    seen_from = number - 1 if sources[number - 1] in PLAYER_SOURCES else number
    undone_since = any(
        isinstance(entry, Undo) and history.actor(n) == seat.number for n, entry in _after(loaded, position)
    )
    if position < seen_from or undone_since:
        raise Declined(_("That undo was for an earlier move, so nothing was taken back."), code="late")
    if any(isinstance(entry, Resign) for _number, entry in _after(loaded, number)):
        raise Declined(_("A player has left since your move, so it cannot be taken back."))
    if sum(isinstance(entry, Undo) for entry in history.entries) >= MAX_UNDOS:
        raise Declined(_("A game has at most {most} undos.", most=MAX_UNDOS))
    return number


def _after(loaded: LoadedGame, position: int) -> list[tuple[int, object]]:
    return list(enumerate(loaded.history.entries[position:], position + 1))


def _told_nothing(loaded: LoadedGame, number: int) -> bool:
    """Nobody has moved since, and the move neither turned up nor drew a card."""
    before, after = loaded.history.states[number - 1 : number + 1]
    moved_since = any(isinstance(entry, EngineMove) for _number, entry in _after(loaded, number))
    return not moved_since and before.decks == after.decks


def _undecided(loaded: LoadedGame) -> list[Seat]:
    """Whoever has left their seat to the stand-in is not waited for."""
    silent = (seat for seat in loaded.active_humans() if seat.number not in loaded.game.undo_consent)
    return [seat for seat in silent if not stand_in_plays(loaded, seat, timezone.now())]


def _undo(loaded: LoadedGame, asker: Seat, source: str) -> str:
    append_entries(loaded, [Undo((loaded.history.last_move_of(asker.number) or 1) - 1)], [source])
    mark_present(asker)
    for seat in loaded.active_humans():
        had_plan, seat.plan = bool(seat.plan), []  # it was made for another table
        if seat is not asker:
            outbox.notify(seat, kinds.Undone(had_plan=had_plan), loaded.game.position)
    Seat.objects.filter(game=loaded.game).update(plan=[])
    advance_turn(loaded)
    return ""
