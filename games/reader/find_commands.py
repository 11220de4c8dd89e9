"""Separates the commands in a player's lines, such as `undo`, from the text in which a move may stand."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine.lexer import might_be_move
from games.engine.parsing import MAX_MOVE_LENGTH

from .command_lines import CommandLine, CommandSyntax
from .courtesies_and_corrections import is_retraction
from .multiline import read_whole_command

MAX_COMMANDS = 100  # lines of one text that look like a move or a command


@dataclass
class FoundCommands:
    commands: list[CommandLine] = field(default_factory=list)  # each once, in order
    other_lines: list[str] = field(default_factory=list)  # "" is a paragraph break, or stands where a command was
    too_many: bool = False  # the text has more than MAX_COMMANDS, so the other fields are empty
    retracted: bool = False  # the line after a command seems to take it back


def find_commands(lines: Sequence[str], syntax: CommandSyntax) -> FoundCommands:
    """Read a player's lines, in time linear in their length. An empty line is a paragraph break."""
    found, at, candidates = FoundCommands(), 0, 0
    signed_off = False  # prose has followed a move or a command, so a signature may follow
    while at < len(lines):
        line, at = lines[at], at + 1
        command = syntax.match(line) if line else None
        if command and signed_off and _could_be_a_signature(command, line):
            command = None
        if command:
            command, at = read_whole_command(command, lines, at, syntax)
            found.commands += [command] if command not in found.commands else []
        found.other_lines.append("" if command else line)
        if command or (len(line) <= MAX_MOVE_LENGTH and might_be_move(line)):
            if (candidates := candidates + 1) > MAX_COMMANDS:
                return FoundCommands(too_many=True)
        elif line:
            found.retracted |= bool(candidates) and not signed_off and is_retraction(line)
            signed_off = bool(candidates)
    return found


def _could_be_a_signature(command: CommandLine, line: str) -> bool:
    """Return whether a line that matches a command may be from a signature: "Language Teacher", "Holiday: 24 Jan"."""
    labelled = line.partition(command.argument or "\n")[0].rstrip().endswith(":")
    return command.name in ("language", "time zone", "unsubscribe") or (
        labelled and command.name not in ("say", "plan")
    )
