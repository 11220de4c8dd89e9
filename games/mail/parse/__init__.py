"""From the bytes of a mail to the lines that its sender wrote. Pure: no Django, no game, no I/O."""

from .bounce_reports import Report
from .headers import Headers, parse_headers
from .limits import MAX_BYTES, MAX_DEPTH, MAX_PARTS, Unreadable
from .message import ParsedMail, check_limits, parse_mail

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "MAX_PARTS",
    "Headers",
    "ParsedMail",
    "Report",
    "Unreadable",
    "check_limits",
    "parse_headers",
    "parse_mail",
]
