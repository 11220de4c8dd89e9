"""From the bytes of a mail to the lines that its sender wrote. Pure: no Django, no game, no I/O."""

from .head import Head, read_head
from .letter import Letter, check_limits, read
from .limits import MAX_BYTES, MAX_DEPTH, MAX_PARTS, Unreadable
from .reports import Report

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "MAX_PARTS",
    "Head",
    "Letter",
    "Report",
    "Unreadable",
    "check_limits",
    "read",
    "read_head",
]
