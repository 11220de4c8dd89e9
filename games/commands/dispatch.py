"""Runs the moves and commands of one mail, form or API call through the command table, and collects one answer."""

from contextlib import nullcontext

from games.core.declined import Declined
from games.core.locks import lock_players
from games.play import seen_turns, vacations
from games.reader.commands.command_lines import CommandLine
from games.reader.intent import Intent
from games.text import _, command_word, language, use_language

from . import moving
from .command_table import COMMANDS, Scope
from .lobby import LobbyAction, offer_lobby_choices, run_lobby_action
from .no_command import answer_no_command
from .steps import report_errors, step
from .submission import Answer, Submission
from .yes_or_no import resolve_yes_or_no

_ONLY_IN_LOBBY = ("accept", "decline", "start", "cancel")


def prepare(submission: Submission, intent: Intent) -> None:
    """Do the slow work of the commands. Call this before `run`, outside any transaction."""
    for line in intent.commands:
        if work := COMMANDS[line.name].prepare:
            with report_errors(submission, line.name):
                work(submission)


def run(submission: Submission, intent: Intent) -> Answer:
    """Carry out the chat, then the move, then the other commands. One that fails does not undo the others."""
    scopes = {COMMANDS[line.name].scope for line in intent.commands}
    reaches_account = scopes & {Scope.ACCOUNT, Scope.SEAT_OR_ACCOUNT, Scope.CLUB}
    # A mail is one transaction. If it may change the player, as accepting an invitation can, lock them before any game.
    locks_player = submission.by_mail and (reaches_account or submission.seat.game.started_at is None)
    with lock_players(submission.player, also_game=submission.seat.game_id) if locks_player else nullcontext():
        for line in intent.commands:
            if line.name == "language":  # first, so that all of the answer is in the new language
                with step(submission, line.name):
                    run_command(submission, *line)
        with use_language(submission.player.language if intent.has("language") else language()):
            if submission.seat.game.started_at is None:
                _run_in_lobby(submission, intent)
            else:
                _run_in_game(submission, intent)
    return submission.answer


def run_command(submission: Submission, name: str, argument: str = "") -> Answer:
    """Carry out one command that has a handler. Raises Declined."""
    command = COMMANDS[name]
    assert command.handler is not None
    if command.scope in (Scope.ACCOUNT, Scope.CLUB) and not submission.by_mail:
        raise Declined(_("That reaches your account, which a table cannot do. Sign in, or send it by mail."))
    command.handler(submission, argument)
    return submission.answer


def _run_in_game(submission: Submission, intent: Intent) -> None:
    """Run the commands for a game that has begun, and explain why if there was nothing to run."""
    answer = submission.answer
    chat = [line.argument for line in intent.commands if line.name == "say"]
    for text in chat:  # first, so that it is in the turn notice that the move causes
        with step(submission, "say"):
            run_command(submission, "say", text)
    if submission.seat.stand_in and intent.tries_to_move:
        with step(submission, "back"):
            answer.add(vacations.take_seat_back(submission.seat))
    if intent.tries_to_move or intent.too_many:
        with step(submission, "move"):  # its handler calls `games.play.moves.play_move`
            run_command(submission, "move", moving.pick_move(submission, intent))
    if not answer.moved:
        seen_turns.mark_seen(submission.seat, submission.position)
    move_refused = bool(answer.refused and intent.tries_to_move)
    commands = resolve_yes_or_no(submission, intent)
    others = _in_running_order(commands)
    for name, argument in others:
        if name in submission.crashes:
            continue
        with step(submission, name):
            if name == "plan" and (move_refused or sum(other.name == "plan" for other in others) > 1):
                then = command_word("then")
                raise Declined(
                    _("A plan was not set. Send one plan alone, with “{then}” between its turns.", then=then)
                )
            run_command(submission, name, argument)
    if not answer.moved and any(map(moving.ends_in_a_move, chat)):
        answer.add(
            _("Your whole paragraph went to the table as chat. To move as well, leave an empty line before the move.")
        )
    if not (answer.moved or answer.sentences or chat or others):
        answer_no_command(submission, intent)
    elif too_late := [line.name for line in commands if line.name in _ONLY_IN_LOBBY]:
        answer.add(
            _("“{command}” is for a game that has not begun, so it did nothing.", command=command_word(too_late[0]))
        )


def _run_in_lobby(submission: Submission, intent: Intent) -> None:
    """Run the commands for a game that has not begun: the answer to its invitation, then those that need no table."""
    answer = submission.answer
    actions = {action for line in intent.commands if (action := COMMANDS[line.name].in_lobby)}
    actions |= {LobbyAction.DECLINE} if intent.taken_back else set()  # so that it says both yes and no
    others = _in_running_order([line for line in intent.commands if not COMMANDS[line.name].in_lobby])
    need_table = [line.name for line in others if COMMANDS[line.name].scope is Scope.SEAT]
    if actions or not (intent.has("language") or len(others) > len(need_table)):
        with step(submission, ""):
            run_lobby_action(submission, actions, understood=bool(intent))
    for name, argument in others:
        if name not in need_table:
            with step(submission, name):
                run_command(submission, name, argument)
    for name in need_table:
        word = command_word("plan" if name == "plan in chat" else name)
        answer.add(_("“{command}” was not carried out, as it was sent before the game began.", command=word))
    if intent.tries_to_move:
        answer.add(_("A move counts only in reply to a mail that shows the table, so none was played."))
    if intent.has("say"):
        answer.add(_("Chat begins with the game, so your message was not passed on."))
    if not actions and not answer.refused:
        offer_lobby_choices(submission)


def _in_running_order(lines: list[CommandLine]) -> list[CommandLine]:
    """Return the commands that are still to run. The time zone comes first, since dates and hours are read in it."""
    left = (line for line in lines if line.name not in ("say", "language") and COMMANDS[line.name].handler)
    return sorted(left, key=lambda line: line.name != "time zone")
