"""Parses an incoming mail: its headers, the lines that its sender wrote, and whether it is automated or a bounce.

The package is pure: it uses no Django, no game state and no I/O.
"""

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
