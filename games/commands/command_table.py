"""The table of every command: what it takes, when it may be used, how far it reaches, its handler and its help.

The words for a command are per language, under its name in games/engine/vocabulary/.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import NamedTuple

from games.bots import LEVELS
from games.engine.ruleset import PRESETS
from games.models import Seat
from games.reader.commands.command_lines import Argument, CommandSyntax
from games.text import _, command_word
from games.text.commands import plan_command

from . import handlers, new_games, overviews, preferences
from .lobby import LobbyAction
from .submission import Submission


class Scope(Enum):
    """What a command may change. Only mail may change the account, because a signed link opens just one seat."""

    SEAT = auto()
    ACCOUNT = auto()
    SEAT_OR_ACCOUNT = auto()  # the account by mail, and otherwise the seat
    NOTHING = auto()  # it changes nothing, and any of the player's games will do


class HelpLine(NamedTuple):
    """One line of the guide sheet's list of commands."""

    example: str
    meaning: str


@dataclass(frozen=True)
class Command:
    """One row of the command table."""

    name: str
    handler: Callable[[Submission, str], None] | None = None  # once the game has begun; it raises Declined to refuse
    _: KW_ONLY
    in_lobby: LobbyAction | None = None  # before the game has begun
    argument: Argument = Argument.NONE
    scope: Scope = Scope.SEAT
    excludes_move: bool = False  # a move in the same mail is refused
    prepare: Callable[[Submission], None] | None = None  # slow work, which runs before any transaction
    # For the guide sheet: a meaning, or a meaning for each example. It is a function so that it is translated late.
    help: Callable[[], str | dict[str, str]] | None = None


def _plan_help() -> dict[str, str]:
    example = plan_command([["buy 17", "reserve 57"], ["take red red"]])
    return {example: _("While you wait, set your next turns in secret. The first legal choice is played.")}


_COMMANDS = (  # in the order of the guide sheet
    Command("move", handlers.move),  # it has no word: the engine reads moves
    Command("board", handlers.show_table, help=lambda: _("Get the table as it stands.")),
    Command("help", handlers.show_guide, scope=Scope.NOTHING, help=lambda: _("Get this sheet.")),
    Command("history", overviews.show_history, help=lambda: _("Get the moves of this game so far.")),
    Command(
        "games",
        overviews.show_games,
        scope=Scope.ACCOUNT,
        help=lambda: _("List all your games. Those that wait for you come first."),
    ),
    Command(
        "say",
        handlers.say,
        argument=Argument.TEXT,
        help=lambda: {_("say Good luck!"): _("Talk to the table, to the end of the paragraph.")},
    ),
    Command("plan", handlers.set_plan, argument=Argument.PLAN, help=_plan_help),
    Command("plan in chat", handlers.refuse_plan_in_chat),  # it has no word: the reader puts it in place of a `say`
    Command("show plan", handlers.show_plan, help=lambda: _("See your plan.")),
    Command("cancel plan", handlers.cancel_plan, help=lambda: _("Drop your plan.")),
    Command(
        "undo",
        handlers.ask_undo,
        excludes_move=True,
        help=lambda: _("Take back your last move. Once it has shown a card or been answered, all must agree."),
    ),
    Command("agree", handlers.agree_to_undo, in_lobby=LobbyAction.ACCEPT, excludes_move=True),
    Command("disagree", handlers.refuse_undo, in_lobby=LobbyAction.DECLINE),
    Command("nudge", handlers.nudge, help=lambda: _("Remind whoever is to move, once a day.")),
    Command(
        "vacation",
        handlers.start_vacation,
        argument=Argument.TIME,
        scope=Scope.ACCOUNT,
        help=lambda: {
            _("vacation until 5 Jan"): _("Pause your clocks in all your games."),
            _("vacation 10 days stand-in"): _("Let a stand-in play while you are away."),
        },
    ),
    Command(
        "back",
        handlers.come_back,
        scope=Scope.SEAT_OR_ACCOUNT,
        help=lambda: _("End a vacation, or take your seat back from the stand-in."),
    ),
    Command(
        "quiet",
        preferences.set_quiet_hours,
        argument=Argument.TIME,
        scope=Scope.ACCOUNT,
        help=lambda: {_("quiet 22:00-08:00"): _("Hold mail in these hours, at no cost to your clock.")},
    ),
    Command(
        "digest",
        preferences.set_digest,
        argument=Argument.TIME,
        scope=Scope.ACCOUNT,
        help=lambda: {_("digest 08:00"): _("Get one mail a day for all your waiting games.")},
    ),
    Command("receipts", preferences.set_receipts, argument=Argument.TIME, scope=Scope.ACCOUNT),
    Command("time zone", preferences.set_time_zone, argument=Argument.NAME, scope=Scope.ACCOUNT),
    Command("language", preferences.set_language, argument=Argument.NAME, scope=Scope.ACCOUNT),
    Command("name", preferences.set_name, argument=Argument.NAME, scope=Scope.ACCOUNT),
    Command("unsubscribe", preferences.unsubscribe, scope=Scope.ACCOUNT),
    Command("subscribe", preferences.subscribe, scope=Scope.ACCOUNT),
    Command(
        "settings",
        preferences.show_settings,
        scope=Scope.ACCOUNT,
        help=lambda: _("See your settings, and how to change each."),
    ),
    Command("resign", handlers.resign, excludes_move=True, help=lambda: _("Leave the game. You are asked to confirm.")),
    Command("confirm resign", handlers.resign, excludes_move=True),
    Command(
        "rematch",
        handlers.rematch,
        in_lobby=LobbyAction.ACCEPT,
        help=lambda: _("After the game, play again with the next player first."),
    ),
    Command(
        "new",
        new_games.start_game,
        argument=Argument.GAME_OPTIONS,
        scope=Scope.ACCOUNT,
        help=lambda: {_("new game with a hard bot"): _("Set up a further game. To invite friends, put them in Cc.")},
    ),
    Command(
        "hint",
        handlers.hint,
        prepare=handlers.prepare_hint,
        help=lambda: _("Ask a bot for a move. The table sees that you did."),
    ),
    Command("block", handlers.block_invitations, in_lobby=LobbyAction.BLOCK, scope=Scope.ACCOUNT),
    Command("accept", in_lobby=LobbyAction.ACCEPT),
    Command("decline", in_lobby=LobbyAction.DECLINE),
    Command("start", in_lobby=LobbyAction.START),
    Command("cancel", in_lobby=LobbyAction.CANCEL),
    # During a game, dispatch.py reads these three as the answer to an open question.
    Command("confirm", in_lobby=LobbyAction.ACCEPT),
    Command("yes", in_lobby=LobbyAction.ACCEPT),
    Command("no", in_lobby=LobbyAction.DECLINE),
    # Beside `new`, the reader makes these part of its argument.
    Command("bot", argument=Argument.NAME),
    *(Command(name) for name in (*LEVELS, *PRESETS)),
)

COMMANDS = {command.name: command for command in _COMMANDS}
_ARGUMENTS = {command.name: command.argument for command in _COMMANDS}
SYNTAX, LOBBY_SYNTAX = CommandSyntax(_ARGUMENTS), CommandSyntax(_ARGUMENTS, in_lobby=True)


def syntax_for(seat: Seat | None) -> CommandSyntax:
    """Return the syntax of a reply to this seat. Before its game has begun, more sentences say yes or no."""
    return LOBBY_SYNTAX if seat and seat.game.started_at is None else SYNTAX


def help_lines(hints: bool) -> list[HelpLine]:
    """Return the guide sheet's list of commands, in the active language."""
    lines: list[HelpLine] = []
    for command in _COMMANDS:
        if command.help and (hints or command.name != "hint"):
            text = command.help()
            examples = {command_word(command.name): text} if isinstance(text, str) else text
            lines += (HelpLine(*line) for line in examples.items())
    return lines
