"""Log formatting that hides tokens, addresses and mail text from any logger, and a filter for repeated errors."""

import logging
import re
import traceback
from collections.abc import Hashable

from games.core.transactions import DATABASE_OUTAGE

_SECRETS = re.compile(
    r"""
      [^\s<>'"(),=/@]*@[^\s<>'"(),/]+  # an address, or the password in a URL
    | (?<=\?)\S+                       # a query
    | [A-Za-z0-9_-]{24,}               # a token
    """,
    re.VERBOSE,
)
_MAX_MESSAGE_LENGTH = 2000


class RedactingFormatter(logging.Formatter):
    """Redacts secrets from a log message, and prints a traceback without the exception's message."""

    def format(self, record: logging.LogRecord) -> str:
        lines = _redact(_message(record)).splitlines() or [""]
        if error := _error_of(record):
            if getattr(record, "traceback_repeats", False):
                lines.append(f"{describe_error(error)} (same traceback as before)")
            else:
                lines += _format_traceback(error).splitlines()
        # Later lines are indented, so that no input can forge a log entry.
        return f"{self.formatTime(record)} {record.levelname} {record.name} " + "\n  ".join(lines)


class RepeatFilter(logging.Filter):
    """Keeps the log short while a database, broker or mailbox is down and every retry fails in the same way.

    A line from Celery, Kombu or psycopg, or one logged with `extra={"repeats": True}`, passes once in LINE_SECONDS.
    Other lines, such as those about one mail, always pass. The traceback of a repeating line, or of a database outage,
    is printed once in TRACEBACK_SECONDS.
    """

    LINE_SECONDS = 30
    TRACEBACK_SECONDS = 3600

    def __init__(self) -> None:
        super().__init__()
        self._logged_at: dict[Hashable, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = _error_of(record)
        repeats = record.name.startswith(("celery", "kombu", "psycopg")) or getattr(record, "repeats", False)
        line = (record.pathname, record.lineno, type(error))
        if repeats and not self._is_due(line, record.created, self.LINE_SECONDS):
            return False
        if error and (repeats or isinstance(error, DATABASE_OUTAGE)):
            frames = tuple((frame.f_code, number) for frame, number in traceback.walk_tb(error.__traceback__))
            record.traceback_repeats = not self._is_due((line, frames), record.created, self.TRACEBACK_SECONDS)
        return True

    def _is_due(self, key: Hashable, now: float, interval_seconds: int) -> bool:
        """Return whether `key` was last logged at least the interval ago, and if so, note that it is logged now."""
        if abs(now - self._logged_at.get(key, 0)) < interval_seconds:
            return False
        self._logged_at[key] = now
        return True


def describe_error(error: BaseException) -> str:
    """Return an exception's type, with its reason only if that comes from the database or the operating system.

    Any other exception's message may quote a mail or a password.
    """
    reason = None
    if isinstance(error, DATABASE_OUTAGE):
        reason = str(error).partition("\n")[0]
    elif isinstance(error, OSError):
        reason = error.strerror
    return type(error).__name__ + (f": {_redact(str(reason))}" if reason else "")


def _error_of(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _message(record: logging.LogRecord) -> str:
    request = getattr(record, "request", None)
    if not hasattr(request, "resolver_match") or request is None:
        return record.getMessage()
    # Django's own message has the request's path, which may hold a token. Log the URL pattern instead.
    route = f"/{request.resolver_match.route}" if request.resolver_match else "(no page)"
    return f"{getattr(record, 'status_code', '')} {request.method} {route}"


def _format_traceback(error: BaseException) -> str:
    """Format the tracebacks of an exception and of its causes, each under its `describe_error` line."""
    chain = [error]
    while (cause := chain[-1].__cause__) and cause not in chain:
        chain.append(cause)
    return "caused by ".join(
        f"{describe_error(each)}\n{''.join(traceback.format_tb(each.__traceback__))}" for each in chain
    )


def _redact(text: str) -> str:
    return _SECRETS.sub("…", text[:_MAX_MESSAGE_LENGTH])
