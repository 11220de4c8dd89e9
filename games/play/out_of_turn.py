"""Explains why a move that is late or out of turn was not played, and offers what the seat can send instead."""

from collections.abc import Sequence

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.engine import Move, View
from games.models import Pairing, Seat
from games.reader.moves.offers import legal_offers
from games.text import _, command_word, move_command
from games.text.commands import plan_command
from games.text.refusals import explain


def not_playing_error(loaded: LoadedGame, seat: Seat) -> Declined | None:
    """Return why the seat cannot move at all, unless the game is running and the seat is still in it."""
    if loaded.game.started_at is None:
        return Declined(_("The game has not begun."), code="not_playing")
    if loaded.state.over:
        return game_over_error(loaded)
    if loaded.state.hands[seat.number].out:
        return Declined(_("You have left this game."), code="not_playing")
    return None


def game_over_error(loaded: LoadedGame) -> Declined:
    """Offer a rematch, but not of a tournament's game, where it would look like part of the tournament."""
    is_paired = Pairing.objects.filter(game=loaded.game).exists()
    return Declined(_("The game is over."), [command_word("standings" if is_paired else "rematch")], "game_over")


def out_of_turn_error(loaded: LoadedGame, seat: Seat, meant: Sequence[Move], position: int) -> Declined:
    """Return the Declined for a move that was sent for `position`, not for the seat's current turn.

    Every move that it offers is legal now.
    """
    if error := not_playing_error(loaded, seat):
        return error
    offers = legal_offers(meant, View(loaded.history.view(seat.number)._replace(mover=seat.number)))
    reason = [_("As the table stands: {cause}", cause=explain(offers.refusal))] if offers.refusal else []
    if loaded.mover is seat:
        late = _("That move was for an earlier turn, so it was not played. It is your turn now, at this table.")
        return Declined(" ".join([late, *reason]), [move_command(move) for move in offers.moves], "late")
    sentences = [_("It is {name}'s turn, so your move was not played.", name=loaded.names[loaded.state.mover]), *reason]
    if offers.moves:
        sentences.append(_("A plan plays when your turn comes, if it is still legal then."))
    commands = [plan_command([[str(move)]]) for move in offers.moves]
    may_be_a_correction = loaded.last_move_of(seat.number) == position + 1 == loaded.game.position
    if may_be_a_correction and loaded.game.allows_undo:
        sentences.append(_("To change the move that you just made, send “{undo}” first.", undo=command_word("undo")))
        commands.append(command_word("undo"))
    return Declined(" ".join(sentences), commands, "not_your_turn")
