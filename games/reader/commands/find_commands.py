"""Separates the commands in a player's lines, such as `undo`, from the text in which a move may stand."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine.lexer import normalize
from games.engine.parsing import try_parse
from games.reader.our_prefixes import OUR_PREFIXES

from .command_lines import CommandLine, CommandSyntax
from .command_sentences import MAX_STEPS, Part, read_sentences
from .context_checks import is_like_a_move, settle
from .courtesies_and_corrections import is_retraction
from .multiline import MAX_PLAN_LINES, read_whole_command
from .rival_words import has_tag
from .sentence_grammar import Grammar, Match, Strength, grammar
from .sentence_templates import Budget
from .signatures import Place

MAX_COMMANDS = 100  # lines of one text that look like a move or a command
MAX_SENTENCE_TEXT = 2000  # characters; after them, only a command in its usual spelling is read
_LIKE_NEWS = ("new", "name", "standings", "challenge", "learn", "puzzles", "solution")  # with a capital
_QUOTE_MARKS = OUR_PREFIXES | {">"}


@dataclass
class FoundCommands:
    commands: list[CommandLine] = field(default_factory=list)  # each once, in order
    # "" is a paragraph break, or stands where a command was. Of a line with a command in it, the rest is left.
    other_lines: list[str] = field(default_factory=list)
    too_many: bool = False  # the text has more than MAX_COMMANDS, so the other fields are empty
    retracted: bool = False  # a later line seems to take back a command or a move


@dataclass
class _Line:
    text: str
    parts: list[Part] = field(default_factory=list)
    exact: bool = False  # its one part is a command in its usual spelling
    like_a_move: bool = False
    in_signature: bool = False
    in_reach: bool = True  # it begins within MAX_SENTENCE_TEXT


def find_commands(lines: Sequence[str], syntax: CommandSyntax) -> FoundCommands:
    """Read a player's lines. An empty line is a paragraph break.

    The work is at most MAX_STEPS for all sentences together, and a fixed amount for each line, however long.
    """
    read = _read_lines(lines, syntax)
    if read is None:
        return FoundCommands(too_many=True)
    _settle(read, syntax.in_lobby)
    found, said, signed_off = FoundCommands(), False, False
    for line in read:
        commands = [CommandLine(part.match.name, part.match.argument) for part in line.parts if part.match]
        found.commands += commands
        used = commands or any(part.absorbed for part in line.parts)
        found.other_lines.append(_rest(line.parts) if used else line.text)
        if commands or line.like_a_move:
            said = True
        elif line.text and said and not signed_off:
            found.retracted, signed_off = is_retraction(line.text), True
    found.commands = list(dict.fromkeys(found.commands))
    found.retracted |= any(part.retracts for line in read for part in line.parts)
    return found


def _read_lines(lines: Sequence[str], syntax: CommandSyntax) -> list[_Line] | None:
    """Read each line by itself. Return None if there are more than MAX_COMMANDS, or plans have too many lines."""
    sentences = grammar(syntax.in_lobby, syntax.in_club)
    if len(lines) == 1 and _holds_no_command(lines[0], syntax, sentences):
        return [_Line(lines[0])]
    place, budget, read = Place(sentences), Budget(MAX_STEPS), []
    at = candidates = plan_lines = length = 0
    while at < len(lines):
        line, at = _Line(lines[at], in_reach=length < MAX_SENTENCE_TEXT), at + 1
        read.append(line)
        if not line.text:
            continue
        length += len(line.text)
        command = syntax.match(line.text)
        allowed = command is None or place.allows_line(command, line.text)
        line.like_a_move = is_like_a_move(line.text)
        if allowed and length <= MAX_SENTENCE_TEXT and _may_be_a_sentence(line):
            line.parts = _read_as_sentences(line.text, command, sentences, place, budget)
        if command and allowed and not line.parts:
            start = at
            command, at = read_whole_command(command, lines, at, syntax)
            plan_lines += sum(map(bool, lines[start:at])) if command.name == "plan" else 0
            match = Match(*command, _strength(command, line.text))
            line.parts, line.exact = [Part(line.text[:MAX_SENTENCE_TEXT], match)], True
        if line.in_reach:
            line.parts = line.parts or [Part(line.text[:MAX_SENTENCE_TEXT])]
            place.advance(line.text, line.parts)
        line.in_signature = place.in_signature
        candidates += any(part.match for part in line.parts) or line.like_a_move
        if candidates > MAX_COMMANDS or plan_lines >= MAX_PLAN_LINES:
            return None
    return read


def _holds_no_command(text: str, syntax: CommandSyntax, sentences: Grammar) -> bool:
    """Rule out most lines quickly, since each new line of each mail that we send is checked."""
    return len(text) <= MAX_SENTENCE_TEXT and not (syntax.match(text) or sentences.may_match_in(text))


def _may_be_a_sentence(line: _Line) -> bool:
    """Return false for a line of our own mail, and for a plain move, which is the usual case and must be quick."""
    return normalize(line.text[:4])[:1] not in _QUOTE_MARKS and not (line.like_a_move and try_parse(line.text))


def _read_as_sentences(
    text: str, command: CommandLine | None, sentences: Grammar, place: Place, budget: Budget
) -> list[Part]:
    """Return the line's clauses, or none if it is better read as the `command` that it spells."""
    if command and (not command.argument or command.name in ("say", "plan")):
        return []
    if command and command.name == "challenge" and has_tag(command.argument):  # a tap: no word of the name is obeyed
        return []
    parts = read_sentences(text, sentences, budget)
    for part in parts:
        if part.match and not place.allows_sentence(part):
            part.match = None
    # "vacation 3 days. Thanks, Jo" spells a command too, but one with a signature in its argument.
    if command and not (len(parts) > 1 and parts[0].match and parts[0].match.name == command.name):
        return []
    return parts


def _strength(command: CommandLine, text: str) -> Strength:
    """Return how surely a command in its usual spelling is meant. "New house!" beside a move is news."""
    return Strength.REMARK if command.name in _LIKE_NEWS and not text[0].islower() else Strength.REQUEST


def _settle(lines: list[_Line], in_lobby: bool) -> None:
    """Keep the commands that the text as a whole bears out."""
    if not any(part.match for line in lines for part in line.parts):
        return
    body = [
        (line, part) for line in lines for part in line.parts if part.match or (line.in_reach and not line.in_signature)
    ]
    sentences = [part for line, part in body if part.match and not line.exact]
    settle([part for _line, part in body], sentences, in_lobby)


def _rest(parts: list[Part]) -> str:
    return "".join(part.text for part in parts if part.is_prose).strip(" ,،")
