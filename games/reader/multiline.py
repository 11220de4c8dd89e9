"""Where a command that runs over several lines ends."""

from collections.abc import Sequence

from games.engine.lexer import ACTIONS, Kind, might_be_move, normalize, tokenize
from games.engine.parsing import MAX_MOVE_LENGTH

from .calendar_words import calendar_terms
from .command_lines import PUNCTUATION, CommandLine, CommandSyntax
from .plan_syntax import ELSE, THEN, first_choice, split_plan

_MAX_SEARCHED = 20  # lines of chat


def whole_move(line: str, lines: Sequence[str], at: int) -> tuple[str, int]:
    """A move with the lines that can only be its end, such as "return red"."""
    while (below := _next_text(lines, at)) < len(lines) and len(line) < MAX_MOVE_LENGTH and _is_tail(lines[below]):
        line, at = f"{line} {lines[below]}", below + 1
    return line, at


def _next_text(lines: Sequence[str], at: int) -> int:
    """Outlook puts an empty line after each one that is typed."""
    return at + 1 if at < len(lines) and not lines[at] else at


def whole_command(
    command: CommandLine, lines: Sequence[str], at: int, syntax: CommandSyntax
) -> tuple[CommandLine, int]:
    """A command with the lines below it that are part of it."""
    if command.name == "say":
        return _chat(command.argument, lines, at, syntax)
    if command.name in ("plan", "show plan"):
        return _plan(command, lines, at)
    below = _next_text(lines, at)
    if command.name == "vacation" and below < len(lines) and _is_how_to_be_away(lines[below]):
        return CommandLine("vacation", f"{command.argument} {lines[below]}"), below + 1
    return command, at


def _chat(begun: str, lines: Sequence[str], at: int, syntax: CommandSyntax) -> tuple[CommandLine, int]:
    """It runs to the end of its paragraph. One that would give a secret plan away is not passed on."""
    end = next((each for each in range(at, len(lines)) if not lines[each]), len(lines))
    below = (syntax.match(line) for line in lines[at : min(end, at + _MAX_SEARCHED)])
    if any(command and command.name == "plan" for command in below):
        return CommandLine("plan in chat"), end
    return CommandLine("say", " ".join([begun, *lines[at:end]]).strip()), end


def _plan(command: CommandLine, lines: Sequence[str], at: int) -> tuple[CommandLine, int]:
    """It runs for as long as its lines read as one; past an empty line, only with "else" or "then"."""
    parts = [command.argument]
    while (below := _next_text(lines, at)) < len(lines) and lines[below]:
        line = lines[below].removeprefix("· ")  # as a plan is wrapped in our own mail
        joined = below == at or any(joint.match(normalize(line[:40])) for joint in (ELSE, THEN))
        if not (joined and _goes_on(" ".join(parts[-2:]), line)):
            break
        command, at = CommandLine("plan"), below + 1
        parts.append(line)
    return CommandLine(command.name, " ".join(parts).strip()), at


def _goes_on(so_far: str, line: str) -> bool:
    ending, folded = normalize(so_far[-40:]).rstrip(PUNCTUATION), normalize(line[:MAX_MOVE_LENGTH]).lstrip(PUNCTUATION)
    first = first_choice(folded)
    if any(found.end() == len(ending) for joint in (ELSE, THEN) for found in joint.finditer(ending)):
        return True
    if not so_far:
        return might_be_move(first)
    if not first:  # it begins with "else" or "then"
        choices = [choice for turn in split_plan(folded) for choice in turn if choice.strip(PUNCTUATION)]
        return not choices or might_be_move(choices[0])
    return _is_tail(first, after_verb=True)


def _is_tail(line: str, after_verb: bool = False) -> bool:
    words = tokenize(line) if len(line) <= MAX_MOVE_LENGTH else []
    if any(word.kind in (Kind.UNKNOWN, Kind.QUESTION) or word.name in ACTIONS for word in words):
        return False
    if after_verb:
        return bool(words)
    # A lone "Ruby" or "K" under a move is a signature.
    return len(words) > 1 and any(word.name in ("return", "pay", "noble") for word in words)


def _is_how_to_be_away(line: str) -> bool:
    return [term.kind for term in calendar_terms(line[:60])] in (["stand-in"], ["pause"])
