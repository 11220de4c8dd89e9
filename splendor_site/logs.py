"""Log lines that give away no token, address or mail, whichever library writes them."""

import logging
import re
import traceback

from django.db import InterfaceError, OperationalError

_SECRETS = re.compile(
    r"""
      [^\s<>'"(),=/@]*@[^\s<>'"(),/]+  # an address, or the password in a URL
    | (?<=\?)\S+                       # a query
    | [A-Za-z0-9_-]{24,}               # a token
    """,
    re.VERBOSE,
)
_LONGEST = 2000


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        lines = _scrubbed(_message(record)).splitlines() or [""]
        if record.exc_info and record.exc_info[1]:
            lines += _trace(record.exc_info[1]).splitlines()
        # Later lines are indented, so that no input can pass for an entry of its own.
        return f"{self.formatTime(record)} {record.levelname} {record.name} " + "\n  ".join(lines)


class RepeatFilter(logging.Filter):
    """While a server is down, each thread would say so every second. Lines about one mail always pass."""

    QUIET_FOR = 30  # seconds

    def __init__(self) -> None:
        super().__init__()
        self.said: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if not (record.name.startswith(("celery", "kombu", "psycopg")) or getattr(record, "repeats", False)):
            return True
        place = (record.pathname, record.lineno)
        if abs(record.created - self.said.get(place, 0)) < self.QUIET_FOR:
            return False
        self.said[place] = record.created
        return True


def _message(record: logging.LogRecord) -> str:
    request = getattr(record, "request", None)
    if not hasattr(request, "resolver_match") or request is None:
        return record.getMessage()
    # Django's own line has the path, and a path may be a key. Its pattern says as much.
    route = f"/{request.resolver_match.route}" if request.resolver_match else "(no page)"
    return f"{getattr(record, 'status_code', '')} {request.method} {route}"


def _trace(problem: BaseException) -> str:
    """An exception's own words may quote a mail, so they are kept only where they come from the system."""
    chain = [problem]
    while (cause := chain[-1].__cause__) and cause not in chain:
        chain.append(cause)
    return "caused by ".join(f"{name_of(each)}\n{''.join(traceback.format_tb(each.__traceback__))}" for each in chain)


def name_of(problem: BaseException) -> str:
    """Its type, and what the database or the system gave as the reason."""
    reason = None
    if isinstance(problem, OperationalError | InterfaceError):
        reason = str(problem).partition("\n")[0]
    elif isinstance(problem, OSError):
        reason = problem.strerror
    return type(problem).__name__ + (f": {_scrubbed(str(reason))}" if reason else "")


def _scrubbed(text: str) -> str:
    return _SECRETS.sub("…", text[:_LONGEST])
