"""Finding the commands among the lines that a player wrote. A command is a whole line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from games.engine import Move
from games.engine.parsing import MAX_LENGTH, clear_move, is_attempt
from games.engine.words import might_be_move

from .asides import move_in_correction, takes_back
from .continuing import whole_move, whole_request
from .requests import Request, request_in

MOST_COMMANDS = 100  # lines of one mail that look like one
_MOST_ASIDES = 20  # lines of prose, after which no more are searched for a correction


@dataclass
class Orders:
    moves: dict[Move, str] = field(default_factory=dict)  # each different move, with its line
    attempts: list[str] = field(default_factory=list)  # lines that were surely meant as a move, and are none
    requests: list[Request] = field(default_factory=list)  # each once, in order
    prose: list[str] = field(default_factory=list)  # the first other lines, for a suggestion
    too_many: bool = False
    wavers: bool = False  # the line after the command seems to take it back

    def __bool__(self) -> bool:
        return bool(self.moves or self.attempts or self.requests or self.too_many)

    def asks(self, *names: str) -> bool:
        return any(request.name in names for request in self.requests)


def orders_in(lines: Sequence[str]) -> Orders:
    """An empty line is a paragraph break. Time is linear in the text."""
    orders, at, looked_at = Orders(), 0, 0
    known: set[str] = set()
    signed_off = False  # prose has followed a command, so a signature may follow
    while at < len(lines):
        line, at = lines[at], at + 1
        if not line or line in known:
            continue
        request = request_in(line)
        if request and signed_off and _fits_a_signature(request, line):
            continue
        if request is None and orders.moves and len(known) < _MOST_ASIDES:
            line = move_in_correction(line) or line
        if request is None and not (len(line) <= MAX_LENGTH and might_be_move(line)):
            known.add(line)
            orders.wavers |= bool(orders) and not signed_off and takes_back(line)
            signed_off = bool(orders)
            orders.prose += [line] if len(orders.prose) < 3 else []
            continue
        if (looked_at := looked_at + 1) > MOST_COMMANDS:
            return Orders(too_many=True)
        if request is None:
            line, at = whole_move(line, lines, at)
            _add_move(orders, line)
        else:
            request, at = whole_request(request, lines, at)
            orders.requests += [request] if request not in orders.requests else []
    return orders


def orders_in_mail(subject: str, writings: Iterable[list[str]]) -> Orders:
    """From the first writing that holds a command, together with a subject that is one."""
    lines: list[str] = []
    first = body = Orders()
    for lines in writings:
        if body := orders_in(lines):
            break
        first = first if first.prose else body
    if subject and (heading := orders_in([subject])) and not heading.asks("say"):
        return orders_in([subject, "", *lines]) if body else heading
    return body or first


def _fits_a_signature(request: Request, line: str) -> bool:
    """Such as "Language Teacher" or "Holiday: 24 Jan"."""
    labelled = line.partition(request.rest or "\n")[0].rstrip().endswith(":")
    return request.name in ("language", "time zone", "unsubscribe") or (
        labelled and request.name not in ("say", "plan")
    )


def _add_move(orders: Orders, line: str) -> None:
    if (move := clear_move(line)) is not None:
        orders.moves.setdefault(move, line)
    else:
        (orders.attempts if is_attempt(line) else orders.prose).append(line)
