"""Runs the commands of a reply to a member's mail. Such a mail shows no table, so nothing in it is played."""

from games.core.declined import Declined
from games.core.locks import lock_players
from games.reader.commands.command_lines import CommandLine
from games.reader.intent import Intent
from games.text import _, command_word, language, use_language

from . import member_moves, member_yes_or_no, moving
from .command_table import COMMANDS, MEMBER_SYNTAX
from .membership import ways_in_and_out
from .steps import report_errors, step
from .submission import MemberSubmission
from .suggestions import suggest_commands
from .which_tournament import entered_by

_FIRST = ("time zone", "name")  # later commands give dates in the one, and enter the player under the other
_ABOUT_THE_INVITATION = ("accept", "decline", "enter", "leave", "leave club", "block", "unsubscribe")


def run(submission: MemberSubmission, intent: Intent) -> None:
    """Carry out the commands. One that fails does not undo the others."""
    with lock_players(submission.player):
        submission.member.refresh_from_db(fields=["state", "organiser"])
        for line in intent.commands:
            if line.name == "language":  # first, so that all of the answer is in the new language
                _run_command(submission, line)
        with use_language(submission.player.language if intent.has("language") else language()):
            _run_others(submission, intent)


def _run_others(submission: MemberSubmission, intent: Intent) -> None:
    answer, lines = submission.answer, []
    with report_errors(submission, ""):
        if intent.too_many:
            raise moving.too_many_commands()
        lines = [line for line in member_yes_or_no.resolve(submission, intent) if line.name != "language"]
    for line in sorted(lines, key=lambda line: line.name not in _FIRST):
        if COMMANDS[line.name].member_handler:
            _run_command(submission, line)
        elif COMMANDS[line.name].handler:
            word = command_word("plan" if line.name == "plan in chat" else line.name)
            message = _("“{command}” is about one game, so it did nothing here.", command=word)
            offers = [command_word("leave")] if line.name == "resign" else []
            answer.refuse(Declined(message, offers, "no_game"))
            answer.show("games")
    picked_rival = any(line.name == "challenge" and line.argument in intent.prose for line in lines)  # "Ruby", or "3"
    if intent.tries_to_move and not picked_rival:
        member_moves.refuse(submission, intent)
    elif answer.is_empty:
        _explain_no_command(submission, intent)
    if not any(line.name in _ABOUT_THE_INVITATION for line in lines):
        member_yes_or_no.repeat_question(submission)


def _run_command(submission: MemberSubmission, line: CommandLine) -> None:
    handler = COMMANDS[line.name].member_handler
    assert handler is not None
    with step(submission, line.name):
        handler(submission, line.argument)


def _explain_no_command(submission: MemberSubmission, intent: Intent) -> None:
    answer = submission.answer
    answer.headline = _("Nothing has changed")
    if member_yes_or_no.open_question(submission) in ("accept", "enter"):
        answer.refuse(Declined(_("Your answer was not understood. Write it alone on a line."), code="no_command"))
        return
    suggested = suggest_commands(intent.prose, MEMBER_SYNTAX)
    lines = filter(None, map(MEMBER_SYNTAX.match, suggested))
    if suggested and all(COMMANDS[line.name].member_handler for line in lines):
        answer.refuse(Declined(_("Nothing has changed. Is this what you meant?"), suggested, "no_command"))
        return
    message = _("We found no command in your mail, so nothing has changed. Nobody else has seen it.")
    is_on_a_ladder = any(each.is_ladder for each in entered_by(submission.member))
    names = ["standings", *(["challenges"] if is_on_a_ladder else []), *ways_in_and_out(submission.member), "help"]
    answer.refuse(Declined(message, [command_word(name) for name in names], "no_command"))
    answer.show("games")  # it may have been meant for one of them
