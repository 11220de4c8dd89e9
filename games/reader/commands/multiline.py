"""Joins the lines of a command that continues over several lines.

`at` is the index of the next unread line. Each `read_` function returns its result and the new value of `at`.
"""

from collections.abc import Sequence

from games.engine.lexer import ACTIONS, Kind, might_be_move, normalize, tokenize
from games.engine.parsing import MAX_MOVE_LENGTH

from .calendar_words import calendar_terms
from .command_lines import PUNCTUATION, CommandLine, CommandSyntax
from .plan_syntax import ELSE, THEN, first_choice, split_plan

MAX_PLAN_LINES = 300  # three for each choice of the longest plan; reading stops after them
_MAX_CHAT_LINES_SEARCHED = 20  # for a plan


def _skip_one_empty_line(lines: Sequence[str], at: int) -> int:
    """Return `at`, or the next index if that line is empty. Outlook adds an empty line after each typed one."""
    return at + 1 if at < len(lines) and not lines[at] else at


def read_whole_command(
    command: CommandLine, lines: Sequence[str], at: int, syntax: CommandSyntax
) -> tuple[CommandLine, int]:
    """Join a command with the following lines that are part of its argument."""
    if command.name == "say":
        return _read_chat(command.argument, lines, at, syntax)
    if command.name in ("plan", "show plan"):
        return _read_plan(command, lines, at)
    below = _skip_one_empty_line(lines, at)
    if command.name == "vacation" and below < len(lines) and _is_vacation_mode(lines[below]):
        return CommandLine("vacation", f"{command.argument} {lines[below]}"), below + 1
    return command, at


def _read_chat(first_line: str, lines: Sequence[str], at: int, syntax: CommandSyntax) -> tuple[CommandLine, int]:
    """Read a chat message to the end of its paragraph. If it holds a plan, which is secret, return "plan in chat"."""
    end = next((index for index in range(at, len(lines)) if not lines[index]), len(lines))
    below = (syntax.match(line) for line in lines[at : min(end, at + _MAX_CHAT_LINES_SEARCHED)])
    if any(command and command.name == "plan" for command in below):
        return CommandLine("plan in chat"), end
    return CommandLine("say", " ".join([first_line, *lines[at:end]]).strip()), end


def _read_plan(command: CommandLine, lines: Sequence[str], at: int) -> tuple[CommandLine, int]:
    """Read a plan for as long as its lines continue it. After an empty line, they must begin with "else" or "then"."""
    parts = [command.argument]
    while len(parts) <= MAX_PLAN_LINES and (below := _skip_one_empty_line(lines, at)) < len(lines) and lines[below]:
        line = lines[below].removeprefix("· ")  # our own mail starts the later lines of a plan with this
        joined = below == at or any(keyword.match(normalize(line[:40])) for keyword in (ELSE, THEN))
        if not (joined and _continues_plan(" ".join(parts[-2:]), line)):
            break
        command, at = CommandLine("plan"), below + 1
        parts.append(line)
    return CommandLine(command.name, " ".join(parts).strip()), at


def _continues_plan(so_far: str, line: str) -> bool:
    """Return whether the line continues the plan `so_far`."""
    ending, normalized = (
        normalize(so_far[-40:]).rstrip(PUNCTUATION),
        normalize(line[:MAX_MOVE_LENGTH]).lstrip(PUNCTUATION),
    )
    first = first_choice(normalized)
    if any(found.end() == len(ending) for keyword in (ELSE, THEN) for found in keyword.finditer(ending)):
        return True
    if not so_far:
        return might_be_move(first)
    if not first:  # it begins with "else" or "then"
        choices = [choice for turn in split_plan(normalized) for choice in turn if choice.strip(PUNCTUATION)]
        return not choices or might_be_move(choices[0])
    return _continues_move(first)


def _continues_move(line: str) -> bool:
    """Return whether the line can only be the rest of a move: it has no action of its own, and no unknown word."""
    words = tokenize(line) if len(line) <= MAX_MOVE_LENGTH else []
    return bool(words) and not any(word.kind in (Kind.UNKNOWN, Kind.QUESTION) or word.name in ACTIONS for word in words)


def _is_vacation_mode(line: str) -> bool:
    """Return whether the line says only "stand-in" or "pause"."""
    return [term.kind for term in calendar_terms(line[:60])] in (["stand-in"], ["pause"])
