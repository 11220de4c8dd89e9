"""Finds the moves and commands among the lines that a player wrote. Each must be a whole line."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from games.engine import Move
from games.engine.lexer import might_be_move
from games.engine.parsing import MAX_MOVE_LENGTH, is_move_attempt, try_parse

from .command_lines import CommandLine, CommandSyntax
from .courtesies_and_corrections import move_in_correction
from .find_commands import find_commands
from .multiline import read_whole_move

_MAX_PROSE_SEARCHED = 20  # lines of prose, after which no more are searched for a corrected move


@dataclass
class Intent:
    """What a player's text asks for. It is false if the text holds no move, attempted move or command."""

    moves: dict[Move, str] = field(default_factory=dict)  # each different move, with its line
    attempts: list[str] = field(default_factory=list)  # lines that were clearly meant as a move but do not parse
    commands: list[CommandLine] = field(default_factory=list)  # each once, in order
    prose: list[str] = field(default_factory=list)  # the first other lines, from which a move may be suggested
    too_many: bool = False  # the text has more than MAX_COMMANDS, so the other fields are empty
    retracted: bool = False  # the line after a command seems to take it back

    def __bool__(self) -> bool:
        return bool(self.moves or self.attempts or self.commands or self.too_many)

    @property
    def tries_to_move(self) -> bool:
        return bool(self.moves or self.attempts)

    def has(self, *names: str) -> bool:
        """Return whether the text holds any of these commands."""
        return any(command.name in names for command in self.commands)


def read_mail_intent(
    subject: str,
    reply_texts: Iterable[list[str]],
    syntax: CommandSyntax,
    uncertain_lines: Callable[[], list[str]] = list,
) -> Intent:
    """Read the first of a mail's texts (plain, then HTML) that holds a command, and the subject if that is one."""
    lines: list[str] = []
    first = body = Intent()
    for lines in reply_texts:
        if body := read_intent(lines, syntax):
            break
        first = first if first.prose else body
    if subject and (from_subject := read_intent([subject], syntax)) and not from_subject.has("say"):
        return read_intent([subject, "", *lines], syntax) if body else from_subject
    return body or first


def read_intent(lines: Sequence[str], syntax: CommandSyntax) -> Intent:
    """Read a player's lines, in time linear in their length. An empty line is a paragraph break."""
    found = find_commands(lines, syntax)
    intent, at = Intent(commands=found.commands, too_many=found.too_many, retracted=found.retracted), 0
    lines = found.other_lines
    while at < len(lines):
        line, at = lines[at], at + 1
        if line and intent.moves and at < _MAX_PROSE_SEARCHED:
            line = move_in_correction(line) or line
        if len(line) <= MAX_MOVE_LENGTH and might_be_move(line):
            line, at = read_whole_move(line, lines, at)
            _add_move(intent, line)
        elif line and len(intent.prose) < 3:
            intent.prose.append(line)
    return intent


def _add_move(intent: Intent, line: str) -> None:
    if (move := try_parse(line)) is not None:
        intent.moves.setdefault(move, line)
    else:
        (intent.attempts if is_move_attempt(line) else intent.prose).append(line)
