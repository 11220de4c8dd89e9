"""Takes a move back, with the rivals' consent where needed. An undo is a new entry in the history, not a deletion."""

from datetime import timedelta

from django.utils import timezone

from games.clocks import turn_clock
from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.core.rate_limits import RateLimit
from games.engine import Move as EngineMove
from games.engine import Resign, Undo
from games.models import Move, Seat
from games.notices import kinds, outbox
from games.text import _, join_list

from .moves import PLAYER_SOURCES, require_playing
from .stand_in import mark_present, stand_in_plays
from .turns import advance_turn, append_entries

MAX_UNDOS = 100
REQUEST_LIMIT = RateLimit("undo requests", 20, timedelta(days=1))  # for each seat, since each mails the rivals


def ask_undo(seat: Seat, position: int, source: str) -> str:
    """Take back the seat's last move, or ask the rivals to agree. `position` is the one that the player saw.

    Return the receipt, or "" if the move is taken back, since a new turn mail then says so.
    """
    with lock_game(seat.game_id) as loaded:
        seat, game = loaded.seat(seat.pk), loaded.game
        require_playing(loaded, seat)
        if not game.allows_undo:
            raise Declined(_("In this tournament no move can be taken back."), code="no_undo")
        number = _move_to_undo(loaded, seat, position)
        # Undoing the stand-in's move always needs consent, or it would be a way to escape a timeout.
        if _revealed_nothing(loaded, number) and not loaded.by_stand_in(number):
            return _apply_undo(loaded, seat, source)
        if game.undo_consent:
            raise Declined(_("{name} has asked for an undo already.", name=loaded.names[game.undo_consent[0]]))
        if seat.undo_refused_at == game.position:
            raise Declined(_("The others have said no to this undo."))
        game.undo_consent = [seat.number]
        if not _undecided_seats(loaded):
            return _apply_undo(loaded, seat, source)
        if not REQUEST_LIMIT.consume(seat.pk):
            raise Declined(_("You can do that {most} times a day.", most=REQUEST_LIMIT.limit), code="rate_limited")
        game.save(update_fields=["undo_consent"])
        request = kinds.UndoRequest(asker=seat.number, number=number)
        for other in _undecided_seats(loaded):
            outbox.notify(other, request, game.position, dedupe_key=outbox.unique_key())
        return _describe_request(loaded, seat)


def answer_undo(seat: Seat, position: int, agrees: bool, source: str) -> str:
    """Record a rival's yes or no, and take the move back once all agree. Return the receipt, or "" if undone."""
    with lock_game(seat.game_id) as loaded:
        seat, game = loaded.seat(seat.pk), loaded.game
        require_playing(loaded, seat)
        if not game.undo_consent or position != game.position:
            raise Declined(_("No undo waits for your answer. A request lapses with the next move."))
        asker = loaded.seats[game.undo_consent[0]]
        game.undo_consent = list(dict.fromkeys([*game.undo_consent, seat.number])) if agrees else []
        if agrees and not _undecided_seats(loaded):
            return _apply_undo(loaded, asker, source, by_consent=True)
        game.save(update_fields=["undo_consent"])
        if agrees:
            return _("You agreed. The undo waits for the others.")
        if asker is seat:
            return _("You have withdrawn your request.") + " " + _("The move stands.")
        asker.undo_refused_at, asker.undo_refused_by = game.position, seat.number
        asker.save(update_fields=["undo_refused_at", "undo_refused_by"])
        outbox.notify(asker, kinds.UndoDeclined(by=seat.number), game.position)
        return _("The move stands.")


def _move_to_undo(loaded: LoadedGame, seat: Seat, position: int) -> int:
    """Return the entry number of the seat's last move. Raises Declined if it cannot be taken back."""
    history, sources = loaded.stored
    number = loaded.last_move_of(seat.number)
    if number is None:
        raise Declined(_("You have no move to take back."))
    # A player can undo their own move by replying to the mail that they moved from. They may not know of a move by
    # their plan or the stand-in, so to undo that they must have seen a later position.
    seen_from = number - 1 if sources[number - 1] in PLAYER_SOURCES else number
    undone_since = any(
        isinstance(entry, Undo) and history.actor(n) == seat.number for n, entry in _entries_after(loaded, position)
    )
    if position < seen_from or undone_since:
        raise Declined(_("That undo was for an earlier move, so nothing was taken back."), code="late")
    if any(isinstance(entry, Resign) for _number, entry in _entries_after(loaded, number)):
        raise Declined(_("A player has left since your move, so it cannot be taken back."))
    if sum(isinstance(entry, Undo) for entry in history.entries) >= MAX_UNDOS:
        raise Declined(_("A game has at most {most} undos.", most=MAX_UNDOS))
    return number


def _entries_after(loaded: LoadedGame, position: int) -> list[tuple[int, object]]:
    """Return the entries after `position`, each with its number."""
    return list(enumerate(loaded.history.entries[position:], position + 1))


def _revealed_nothing(loaded: LoadedGame, number: int) -> bool:
    """Return whether nobody has moved since this move, and it neither turned up nor drew a card."""
    before, after = loaded.history.states[number - 1 : number + 1]
    moved_since = any(isinstance(entry, EngineMove) for _number, entry in _entries_after(loaded, number))
    return not moved_since and before.decks == after.decks


def _undecided_seats(loaded: LoadedGame) -> list[Seat]:
    """Return the seats whose consent is still needed: every person's, even if the stand-in plays for them.

    A bot agrees to anything, and a game with one is never rated.
    """
    return [seat for seat in loaded.active_humans() if seat.number not in loaded.game.undo_consent]


def _describe_request(loaded: LoadedGame, asker: Seat) -> str:
    """Return the receipt for a request: who must agree, and who of them may not answer."""
    names, rivals, now = loaded.names, _undecided_seats(loaded), timezone.now()
    sentences = [
        _(
            "That move can be taken back only if {names} will agree before the next move.",
            names=join_list(names[rival.number] for rival in rivals),
        )
    ]
    if all(rival.player and rival.player.reachable for rival in rivals):
        sentences.append(_("We have asked."))
    for rival in rivals:
        assert rival.player
        name = names[rival.number]
        if rival.stand_in or rival.player.is_away(now):
            sentences.append(_("{name} is away and may not answer. A stand-in never agrees for anyone.", name=name))
        if not rival.player.reachable:
            sentences.append(_("Mail does not reach {name}, who sees the request only at the table.", name=name))
    if loaded.mover is asker and loaded.game.seconds_per_move:
        sentences.append(_("It is your turn, and your clock does not wait for the answer."))
    return " ".join(sentences)


def _apply_undo(loaded: LoadedGame, asker: Seat, source: str, by_consent: bool = False) -> str:
    undone = loaded.game.moves.get(position=(loaded.history.last_move_of(asker.number) or 1) - 1)
    append_entries(loaded, [Undo(undone.position)], [source])
    mark_present(asker)
    turn = kinds.Turn(answers_undo=source == Move.Source.MAIL and not by_consent, had_plan=bool(asker.plan))
    for seat in loaded.active_humans():
        had_plan, seat.plan = bool(seat.plan), []  # it was made for a position that no longer holds
        if seat is not asker or stand_in_plays(loaded, seat, timezone.now()):
            outbox.notify(seat, kinds.Undone(had_plan=had_plan), loaded.game.position)
    dropped = {"position": loaded.game.position, "choices": []}
    Seat.objects.filter(game=loaded.game).exclude(plan=[]).update(plan=[], dropped_plan=dropped)
    advance_turn(loaded, notice=turn)
    if asker.player and loaded.mover is asker:
        turn_clock.resume_after_undo(loaded.game, asker.player, undone, timezone.now(), told=not by_consent)
    return ""
