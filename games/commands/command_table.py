"""The table of every command: what it takes, when it may be used, how far it reaches, its handler and its help.

The words for a command are per language, under its name in games/engine/vocabulary/.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import NamedTuple

from games.bots import LEVELS
from games.engine.ruleset import PRESETS
from games.models import Seat, Tournament
from games.reader.commands.command_lines import Argument, CommandSyntax
from games.text import _, command_word
from games.text.commands import plan_command

from . import challenges, daily_puzzle, handlers, membership, new_games, overviews, preferences, standings
from .lobby import LobbyAction
from .submission import AnySubmission, Submission
from .tournament_games import MemberHandler, as_member, show_standings, tournament_of

Help = Callable[[], str | dict[str, str]]


class Scope(Enum):
    """What a command may change. Only mail may change the account, because a signed link opens just one seat."""

    SEAT = auto()
    ACCOUNT = auto()
    SEAT_OR_ACCOUNT = auto()  # the account by mail, and otherwise the seat
    CLUB = auto()  # a member's mail may do it; from a seat it counts as the account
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
    member_handler: MemberHandler | None = None  # in reply to a mail of a club or a tournament
    account_handler: Callable[[AnySubmission, str], None] | None = None  # if it needs no game and no club
    club_only: bool = False  # its words are prose in a game of no tournament
    argument: Argument = Argument.NONE
    scope: Scope = Scope.SEAT
    excludes_move: bool = False  # a move in the same mail is refused
    prepare: Callable[[Submission], None] | None = None  # slow work, which runs before any transaction
    # For the guide sheet: a meaning, or a meaning for each example. It is a function so that it is translated late.
    help: Help | None = None


def _for_account(
    name: str,
    handler: Callable[[AnySubmission, str], None],
    argument: Argument = Argument.NONE,
    *,
    scope: Scope = Scope.ACCOUNT,
    in_lobby: LobbyAction | None = None,
    help: Help | None = None,
) -> Command:
    """Return a command that works alike in reply to a seat's mail, to a member's and to a puzzle's."""
    return Command(
        name,
        handler,
        member_handler=handler,
        account_handler=handler,
        argument=argument,
        scope=scope,
        in_lobby=in_lobby,
        help=help,
    )


def _for_club(
    name: str, handler: MemberHandler, argument: Argument = Argument.NONE, help: Help | None = None
) -> Command:
    """Return a member's command, which works in reply to a tournament's game too."""
    return Command(
        name, as_member(handler), member_handler=handler, club_only=True, argument=argument, scope=Scope.CLUB, help=help
    )


def _plan_help() -> dict[str, str]:
    example = plan_command([["buy 17", "reserve 57"], ["take red red"]])
    return {example: _("While you wait, set your next turns in secret. The first legal choice is played.")}


_COMMANDS = (  # in the order of the guide sheet
    Command("move", handlers.move),  # it has no word: the engine reads moves
    Command(
        "board",
        handlers.show_table,
        member_handler=standings.show_with_games,
        help=lambda: _("Get the table as it stands."),
    ),
    Command(
        "help",
        handlers.show_guide,
        member_handler=membership.show_guide,
        scope=Scope.NOTHING,
        help=lambda: _("Get this sheet."),
    ),
    Command("history", overviews.show_history, help=lambda: _("Get the moves of this game so far.")),
    Command(
        "standings",
        show_standings,
        member_handler=standings.show,
        club_only=True,
        help=lambda: _("Get the tournament's standings."),
    ),
    _for_club("challenges", challenges.list_choices, help=lambda: _("See whom you can challenge on the ladder.")),
    _for_club(
        "challenge",
        challenges.challenge,
        Argument.RIVAL,
        help=lambda: {_("challenge Jo Green"): _("Start a game with a player above you, by name or by rung.")},
    ),
    _for_club("enter", membership.enter, help=lambda: _("Enter the tournament, or its next season.")),
    _for_club(
        "leave", membership.leave, help=lambda: _("Leave the tournament. Once it has begun, you are asked to confirm.")
    ),
    _for_club("leave club", membership.leave_club, help=lambda: _("Leave the club and all its tournaments.")),
    _for_account(
        "games",
        overviews.show_games,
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
    _for_account(
        "vacation",
        handlers.start_vacation,
        Argument.TIME,
        help=lambda: {
            _("vacation until 5 Jan"): _("Pause your clocks in all your games."),
            _("vacation 10 days stand-in"): _("Let a stand-in play while you are away."),
        },
    ),
    _for_account(
        "back",
        handlers.come_back,
        scope=Scope.SEAT_OR_ACCOUNT,
        help=lambda: _("End a vacation, or take your seat back from the stand-in."),
    ),
    _for_account(
        "quiet",
        preferences.set_quiet_hours,
        Argument.TIME,
        help=lambda: {_("quiet 22:00-08:00"): _("Hold mail in these hours, at no cost to your clock.")},
    ),
    _for_account(
        "digest",
        preferences.set_digest,
        Argument.TIME,
        help=lambda: {_("digest 08:00"): _("Get one mail a day for all your waiting games.")},
    ),
    _for_account("receipts", preferences.set_receipts, Argument.TIME),
    _for_account("time zone", preferences.set_time_zone, Argument.NAME),
    _for_account("language", preferences.set_language, Argument.NAME),
    _for_account("name", preferences.set_name, Argument.NAME),
    _for_account("unsubscribe", preferences.unsubscribe),
    _for_account("subscribe", preferences.subscribe),
    _for_account(
        "settings",
        preferences.show_settings,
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
    _for_account(
        "new",
        new_games.start_game,
        Argument.GAME_OPTIONS,
        help=lambda: {
            _("new game with a hard bot"): _("Set up a further game. To invite friends, put them in Cc."),
            _("new game with cities"): _("Add a module to it: cities or trading posts."),
        },
    ),
    _for_account(
        "puzzles",
        daily_puzzle.switch_on,
        help=lambda: _("Get a puzzle by mail each day. “{line}” stops it.", line=command_word("stop puzzles")),
    ),
    _for_account("stop puzzles", daily_puzzle.switch_off),
    Command("solution"),  # only a reply to a puzzle's mail reads it
    _for_account(
        "learn",
        new_games.start_lesson,
        scope=Scope.SEAT_OR_ACCOUNT,
        help=lambda: _("Play a short guided game that teaches the rules."),
    ),
    Command(
        "hint",
        handlers.hint,
        prepare=handlers.prepare_hint,
        help=lambda: _("Ask a bot for a move, and why. The table sees that you did."),
    ),
    _for_account("block", handlers.block_invitations, in_lobby=LobbyAction.BLOCK),
    Command("accept", in_lobby=LobbyAction.ACCEPT, member_handler=membership.join_club),
    Command("decline", in_lobby=LobbyAction.DECLINE, member_handler=membership.decline_club),
    Command("start", in_lobby=LobbyAction.START),
    Command("cancel", in_lobby=LobbyAction.CANCEL),
    # During a game, dispatch.py reads these three as the answer to an open question.
    Command("confirm", in_lobby=LobbyAction.ACCEPT),
    Command("yes", in_lobby=LobbyAction.ACCEPT, member_handler=membership.explain_unasked_yes),
    Command("no", in_lobby=LobbyAction.DECLINE, member_handler=membership.explain_unasked_no),
    # Beside `new`, the reader makes these part of its argument.
    Command("bot", argument=Argument.NAME),
    *(Command(name) for name in (*LEVELS, *PRESETS)),
)

COMMANDS = {command.name: command for command in _COMMANDS}
_ARGUMENTS = {command.name: command.argument for command in _COMMANDS if not command.club_only}
_CLUB_ARGUMENTS = {command.name: command.argument for command in _COMMANDS}
SYNTAX, LOBBY_SYNTAX = CommandSyntax(_ARGUMENTS), CommandSyntax(_ARGUMENTS, in_lobby=True)
TOURNAMENT_SYNTAX = CommandSyntax(_CLUB_ARGUMENTS, in_club=True)
MEMBER_SYNTAX = CommandSyntax(_CLUB_ARGUMENTS, in_lobby=True, in_club=True)


def syntax_for(seat: Seat | None) -> CommandSyntax:
    """Return the syntax of a reply to this seat. Before its game has begun, more sentences say yes or no."""
    if seat and seat.game.started_at is None:
        return LOBBY_SYNTAX
    return TOURNAMENT_SYNTAX if seat and tournament_of(seat.game) else SYNTAX


def help_lines(hints: bool, tournament: Tournament | None = None) -> list[HelpLine]:
    """Return the guide sheet's list of commands, in the active language. Pass the game's tournament, if it has one."""
    names = {command.name for command in _COMMANDS if not command.club_only} - (set() if hints else {"hint"})
    if tournament:
        names |= {"standings", "leave", *(("challenges", "challenge") if tournament.is_ladder else ())}
        names -= {"rematch"} if tournament.allows_undo else {"rematch", "undo"}
    return _help_for(names)


def member_help_lines() -> list[HelpLine]:
    """Return the commands for a reply to a member's mail, in the active language."""
    return _help_for({command.name for command in _COMMANDS if command.member_handler} - {"board"})


def _help_for(names: set[str]) -> list[HelpLine]:
    lines: list[HelpLine] = []
    for command in _COMMANDS:
        if command.help and command.name in names:
            text = command.help()
            examples = {command_word(command.name): text} if isinstance(text, str) else text
            lines += (HelpLine(*line) for line in examples.items())
    return lines
