"""Reads a seat's text for its move, asks if that is unclear, and words the receipt for a move that was played."""

import re
from collections.abc import Sequence

from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.core.short_codes import SHORTEST_CODE
from games.engine import History, View, view
from games.engine.parsing import try_parse
from games.models import Game
from games.play.out_of_turn import out_of_turn_error
from games.reader.commands.find_commands import MAX_COMMANDS
from games.reader.intent import Intent
from games.reader.moves.offers import legal_offers
from games.reader.moves.outcomes import Ask, Play, Reading, Reason
from games.reader.moves.powers import exact_move
from games.reader.moves.reading import read_move
from games.text import _, command_word, move_command
from games.text.questions import explain_question, refusal_code
from games.text.refusals import explain

from .command_table import COMMANDS
from .submission import Submission

_WITHOUT_A_GUESS = (Reason.WHICH_CARD, Reason.WHICH_TOKENS, Reason.NO_SUCH_COLOUR)  # so the rules have nothing to add


def read_for_seat(submission: Submission, lines: Sequence[str]) -> Reading:
    """Read the lines against the table as the seat saw it, and as if it were the seat's turn."""
    written = [line for line in lines if line]
    if not written:
        return None
    if len(written) == 1 and (move := exact_move(written[0])):  # most replies and every tap, which need no table
        return Play(move)
    loaded = load_game(submission.seat.game_id)
    reading = read_move(lines, table_as_seen(submission, loaded.history), loaded.names)
    if isinstance(reading, Play) and reading.has_other_words and (code := _other_game_named(submission, written)):
        return Ask(Reason.OTHER_GAME, code, (reading.move,))
    return reading


def table_as_seen(submission: Submission, history: History) -> View:
    number = submission.seat.number
    return View(view(history.states[min(submission.position, history.position)], number)._replace(mover=number))


def _other_game_named(submission: Submission, lines: list[str]) -> str:
    """Return the code of another of the player's running games, if the text has one: "In kmxe, buy 17"."""
    others = submission.player.seats.filter(game__status=Game.Status.RUNNING).exclude(pk=submission.seat.pk)
    codes = {game_id[:SHORTEST_CODE] for game_id in others.values_list("game_id", flat=True)}
    codes.discard(submission.seat.game_id[:SHORTEST_CODE])
    return next((word for line in lines for word in re.findall(r"\w+", line.lower()) if word in codes), "")


def is_to_move(submission: Submission) -> bool:
    game = load_game(submission.seat.game_id).game
    return game.mover == submission.seat.number and game.position == submission.position


def pick_move(submission: Submission, intent: Intent) -> str:
    """Return the move to play, in notation. Raises Declined if it is not clear that the player wants exactly that."""
    if intent.too_many:
        raise too_many_commands()
    if error := excluded_move_error(intent):
        raise error
    assert intent.move is not None, "`questions.interpret` reads the move"
    if isinstance(intent.move, Ask):
        raise _question(submission, intent.move)
    submission.play = intent.move
    return str(intent.move.move)


def too_many_commands() -> Declined:
    return Declined(
        _("That mail has more than {most} lines that look like commands, so none was followed.", most=MAX_COMMANDS)
    )


def excluded_move_error(intent: Intent) -> Declined | None:
    """Return the refusal of a move, if the intent has a command beside which none is played."""
    if any(COMMANDS[line.name].excludes_move for line in intent.commands):
        return Declined(_("A move is not played from a mail that also undoes or resigns. Send it alone."))
    return None


def _question(submission: Submission, ask: Ask) -> Declined:
    loaded = load_game(submission.seat.game_id)
    seat = loaded.seat(submission.seat.pk)
    if submission.position != loaded.game.position or loaded.mover is not seat:
        return out_of_turn_error(loaded, seat, ask.meant, submission.position)
    offers = legal_offers(ask.meant, loaded.history.view(seat.number))
    refusal = None if ask.reason in _WITHOUT_A_GUESS else offers.refusal
    if ask.reason is Reason.BUY_OR_RESERVE:  # say why only reserving is offered
        refusal = legal_offers(ask.meant[:1], loaded.history.view(seat.number)).refusal
    sentences = [explain_question(ask), *([explain(refusal)] if refusal else [])]
    return Declined(" ".join(sentences), [move_command(move) for move in offers.moves], refusal_code(ask))


def add_receipt(submission: Submission) -> None:
    """Begin the answer to a mail with the move that was played, if the player is to be told of it."""
    answer, play = submission.answer, submission.play
    if not (answer.moved and play and (submission.player.receipts or answer.sentences or play.has_other_words)):
        return
    sentences = [_("Your move was played: “{move}”.", move=move_command(play.move))]
    if play.has_other_words and not submission.seat.game.allows_undo:
        sentences.append(_("The other words of your mail were not taken as part of it, and nobody else sees them."))
    elif play.has_other_words and not load_game(submission.seat.game_id).state.over:
        undo = command_word("undo")
        sentences.append(
            _(
                "The other words of your mail were not taken as part of it, and nobody else sees them. "
                "If you meant something else, “{undo}” asks for it back.",
                undo=undo,
            )
        )
        # In a refusal, "yes" would pick this offer, though nothing was asked about the move.
        answer.offers += [] if answer.refused else [undo]
    answer.sentences[:0] = sentences


def ends_in_a_move(chat: str) -> bool:
    """Return whether a chat message's last words are a move, which the player may have meant to play."""
    last = chat.split()[-8:]
    return any(try_parse(" ".join(last[start:])) for start in range(1, len(last)))
