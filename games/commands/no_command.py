"""Explains to a player why nothing in their text was carried out, and suggests what to send instead."""

from games.bots.lesson.advice import advise
from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.engine import View
from games.engine.parsing import try_parse
from games.models import Seat
from games.notices import kinds
from games.play import plans
from games.play.out_of_turn import game_over_error
from games.reader.choosing import choices_numbered
from games.reader.intent import Intent, read_intent
from games.reader.moves.offers import legal_offers
from games.text import _, command_word, move_command

from .choices import offers_replied_to
from .command_table import syntax_for
from .submission import Submission
from .suggestions import suggest_commands
from .yes_or_no import awaits_consent

_MAX_RECEIPTS = 10  # searched for a hint


def answer_no_command(submission: Submission, intent: Intent) -> None:
    if intent.answer and intent.answer.word == "no" and offers_replied_to(submission):
        submission.answer.headline = _("Nothing has changed")
        submission.answer.add(_("All right. Write what you want instead."))
    else:
        submission.answer.refuse(_explain(submission, intent))


def _explain(submission: Submission, intent: Intent) -> Declined:
    """Return the refusal that best says why nothing was done, with what to send instead."""
    seat, syntax = submission.seat, syntax_for(submission.seat)
    loaded = load_game(seat.game_id)
    offers = offers_replied_to(submission)
    if submission.confirms_resignation and loaded.game.running:
        message = _("Your answer was not a plain yes, so you have not resigned.")
        return Declined(message, [command_word("board"), command_word("resign")], "no_command")
    if awaits_consent(submission) and not any(map(try_parse, offers)):
        message = _("Nothing has changed yet. The request for an undo still waits for your answer.")
        return Declined(message, [command_word("agree"), command_word("disagree")], "no_command")
    is_open = submission.position == loaded.game.position or not any(map(try_parse, offers))
    if offers and is_open and (intent.answer or all(map(try_parse, offers))):
        return _ask_again(intent.answer.number if intent.answer else 0, offers)
    if intent.has("cancel") and loaded.seat(seat.pk).plan:
        return Declined(plans.show_plan(seat), [command_word("cancel plan")], "no_command")
    if intent.has("accept", "decline", "confirm", "start", "cancel"):
        if loaded.game.ended_at:
            return game_over_error(loaded)
        return Declined(_("The game has begun already."), [command_word("help")], "begun")
    if copied := [
        line[1:].strip() for line in intent.prose if line[0] in "→←" and read_intent([line[1:].strip()], syntax)
    ]:
        message = _("A line that begins with an arrow counts as quoted from our own mail. Send it without the arrow.")
        return Declined(message, _sendable(submission, copied), "no_command")
    suggested = suggest_commands(intent.prose, syntax)
    if loaded.game.guided and loaded.game.mover == seat.number and submission.by_mail and not suggested:
        return _offer_lessons_move(loaded.history.view(seat.number))
    if intent.has("yes") and (hinted := _hinted_move(seat, loaded.game.position)):
        return Declined(_("A hint plays nothing by itself."), [hinted], "no_question")
    if intent.has("yes", "no"):
        message = _("No question waits for that answer here, so nothing has changed.")
        return Declined(message, code="no_question")
    if suggested:
        return Declined(_("Nothing has changed. Is this what you meant?"), suggested, "no_command")
    message = _("We found no move or command in your mail, so nothing has changed. Write it outside any quote.")
    return Declined(message, code="no_command")


def _hinted_move(seat: Seat, position: int) -> str:
    """Return the move that a mail to the seat has offered as a hint at this position, or ""."""
    receipts = seat.mails.filter(kind=kinds.Receipt.kind, position=position).order_by("-pk")[:_MAX_RECEIPTS]
    return next((offer for row in receipts for offer in row.details.get("offers", ()) if try_parse(offer)), "")


def _offer_lessons_move(view: View) -> Declined:
    """A learner may well answer a tip with "ok", or with a question."""
    message = _("We found no move in your mail. For all the rules, reply “{help}”.", help=command_word("help"))
    return Declined(message, [move_command(advise(view).move)], "no_command")


def _ask_again(number: int, offers: list[str]) -> Declined:
    """Return what to say to an answer that picks none of the offers. `number` is the one that it gave, or 0."""
    if len(choices_numbered(number, [try_parse(offer) for offer in offers])) > 1:
        message = _("“{number}” could mean more than one of the choices. Write the move out.", number=number)
    elif len(offers) > 1:
        message = _("Nothing has changed yet, since your answer did not pick one of the choices.")
    else:
        message = _("Nothing has changed yet, since your answer was not a plain yes.")
    return Declined(message, offers, "no_command")


def _sendable(submission: Submission, lines: list[str]) -> list[str]:
    """Return the lines as offers, with each move replaced by the legal moves most like it, if it is the seat's turn."""
    loaded, number = load_game(submission.seat.game_id), submission.seat.number
    moves = [move for line in lines if (move := try_parse(line))] if loaded.game.mover == number else []
    syntax = syntax_for(submission.seat)
    commands = [line for line in lines if len(line) < 100 and read_intent([line], syntax).commands]
    return [*map(move_command, legal_offers(moves, loaded.history.view(number)).moves), *commands]
