"""Finding the commands among the lines that a player wrote. A command is a whole line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from games.engine import Move
from games.engine.lexer import might_be_move
from games.engine.parsing import MAX_MOVE_LENGTH, is_move_attempt, try_parse

from .command_lines import CommandLine, request_in
from .courtesies import is_retraction, move_in_correction
from .multiline import whole_move, whole_request

MAX_COMMANDS = 100  # lines of one mail that look like one
_MAX_ASIDES = 20  # lines of prose, after which no more are searched for a correction


@dataclass
class Intent:
    moves: dict[Move, str] = field(default_factory=dict)  # each different move, with its line
    attempts: list[str] = field(default_factory=list)  # lines that were surely meant as a move, and are none
    requests: list[CommandLine] = field(default_factory=list)  # each once, in order
    prose: list[str] = field(default_factory=list)  # the first other lines, for a suggestion
    too_many: bool = False
    wavers: bool = False  # the line after the command seems to take it back

    def __bool__(self) -> bool:
        return bool(self.moves or self.attempts or self.requests or self.too_many)

    def asks(self, *names: str) -> bool:
        return any(request.name in names for request in self.requests)


def read_intent(lines: Sequence[str]) -> Intent:
    """An empty line is a paragraph break. Time is linear in the text."""
    intent, at, looked_at = Intent(), 0, 0
    known: set[str] = set()
    signed_off = False  # prose has followed a command, so a signature may follow
    while at < len(lines):
        line, at = lines[at], at + 1
        if not line or line in known:
            continue
        request = request_in(line)
        if request and signed_off and _fits_a_signature(request, line):
            continue
        if request is None and intent.moves and len(known) < _MAX_ASIDES:
            line = move_in_correction(line) or line
        if request is None and not (len(line) <= MAX_MOVE_LENGTH and might_be_move(line)):
            known.add(line)
            intent.wavers |= bool(intent) and not signed_off and is_retraction(line)
            signed_off = bool(intent)
            intent.prose += [line] if len(intent.prose) < 3 else []
            continue
        if (looked_at := looked_at + 1) > MAX_COMMANDS:
            return Intent(too_many=True)
        if request is None:
            line, at = whole_move(line, lines, at)
            _add_move(intent, line)
        else:
            request, at = whole_request(request, lines, at)
            intent.requests += [request] if request not in intent.requests else []
    return intent


def read_mail_intent(subject: str, reply_texts: Iterable[list[str]]) -> Intent:
    """From the first writing that holds a command, together with a subject that is one."""
    lines: list[str] = []
    first = body = Intent()
    for lines in reply_texts:
        if body := read_intent(lines):
            break
        first = first if first.prose else body
    if subject and (heading := read_intent([subject])) and not heading.asks("say"):
        return read_intent([subject, "", *lines]) if body else heading
    return body or first


def _fits_a_signature(request: CommandLine, line: str) -> bool:
    """Such as "Language Teacher" or "Holiday: 24 Jan"."""
    labelled = line.partition(request.rest or "\n")[0].rstrip().endswith(":")
    return request.name in ("language", "time zone", "unsubscribe") or (
        labelled and request.name not in ("say", "plan")
    )


def _add_move(intent: Intent, line: str) -> None:
    if (move := try_parse(line)) is not None:
        intent.moves.setdefault(move, line)
    else:
        (intent.attempts if is_move_attempt(line) else intent.prose).append(line)
