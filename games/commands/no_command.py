"""Explains to a player why nothing in their text was carried out, and suggests what to send instead."""

from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.engine import Refusal, parse
from games.play import plans
from games.reader.intent import Intent, read_intent
from games.text import _, command_word, move_command

from .command_table import SYNTAX
from .submission import Submission


def explain_no_command(submission: Submission, intent: Intent) -> Declined:
    """Return the refusal that best says why nothing was done, with what to send instead."""
    seat = submission.seat
    loaded, offers = load_game(seat.game_id), []
    if intent.has("unsubscribe"):
        message = _(
            "To get no more mail, use the link at the foot of this one. To leave this game, send “{resign}”.",
            resign=command_word("resign"),
        )
        return Declined(message, [command_word("resign")], "no_command")
    if intent.has("cancel") and loaded.seat(seat.pk).plan:
        return Declined(plans.show_plan(seat), [command_word("cancel plan")], "no_command")
    if intent.has("accept", "decline", "confirm", "start", "cancel"):
        if loaded.game.ended_at:
            return Declined(_("The game is over."), [command_word("rematch")], "game_over")
        return Declined(_("The game has begun already."), [command_word("help")], "begun")
    if copied := [
        line[1:].strip() for line in intent.prose if line[0] in "→←" and read_intent([line[1:].strip()], SYNTAX)
    ]:
        message = _("A line that begins with an arrow counts as quoted from our own mail. Send it without the arrow.")
        return Declined(message, [line for line in copied if len(line) < 100], "no_command")
    for line in intent.prose[:3] if loaded.game.mover == seat.number else ():
        try:
            parse(line)
        except Refusal as refusal:
            for guess in refusal.guesses:
                try:
                    offers.append(move_command(loaded.history.check(str(guess))))
                except Refusal:
                    continue
    if offers:
        message = _("A command must stand alone on its line, so nothing has changed. Is this what you meant?")
        return Declined(message, list(dict.fromkeys(offers))[:4], "no_command")
    message = _("Your mail held no command, so nothing has changed. Write one on a line of its own, outside any quote.")
    return Declined(message, [command_word("help")], "no_command")
