"""Wraps the lines of a text mail, and escapes any line that would be read as a command.

Some clients quote a mail without marking the quote, so our own lines can come back as if the player wrote them.
"""

import re
from functools import lru_cache

from games.commands.command_table import MEMBER_SYNTAX
from games.mail.parse.charsets import normalize_line
from games.mail.parse.markers import OUR_COLUMNS, OUR_LAST_LINES
from games.reader.intent import read_intent
from games.reader.our_prefixes import OUR_PREFIXES

MAX_COLUMNS = 72
CHAT_PREFIX = "│"
_MAX_CHAT_COLUMNS = 56  # short enough that no client rewraps it, leaving part of it without the prefix
_LAST_COLUMNS = 14
_ESCAPE_PREFIX = "·"
# Any of these reads like any other, so lines that differ only in their round or card share one result in the cache.
_LARGE_NUMBER = re.compile(r"\b(?:[4-9۴-۹]|\d\d)\b")
_BULLETS = frozenset("•✓→←")


@lru_cache(maxsize=2048)
def escape_command(line: str) -> str:
    """Return the line, with a prefix if it would otherwise be read as a command or as the last line of our mail."""
    normalized = normalize_line(line)
    harmless = normalized not in OUR_LAST_LINES and (
        normalized[:1] in OUR_PREFIXES or not _asks_for_something(_LARGE_NUMBER.sub("17", normalized))
    )
    return line if harmless else f"{_ESCAPE_PREFIX} {line}"


@lru_cache(maxsize=2048)
def _asks_for_something(line: str) -> bool:
    return bool(read_intent([line], MEMBER_SYNTAX))


def wrap_text(text: str, right_to_left: bool) -> str:
    """Wrap and escape each line of `text`. A link is never broken."""
    return "\n".join([line and _wrap_and_escape(line, right_to_left) for line in text.splitlines()])


def bullet(sentence: str, mark: str = "•") -> str:
    """Return a list item with a prefix on each of its lines.

    It is for sentences about cards and tokens, whose ends could pass for a move in a player's own words.
    """
    first, *rest = _wrap_line(f"{mark} {sentence}", OUR_COLUMNS)
    if not rest:
        return first
    indent = f"  {_ESCAPE_PREFIX} "
    return f"\n{indent}".join([first, *_wrap_line(" ".join(rest), OUR_COLUMNS - len(indent))])


def sub_bullet(sentence: str) -> str:
    """Return a remark on the list item above it, indented and with a prefix on each of its lines."""
    indent = f"  {_ESCAPE_PREFIX} "
    return "\n".join([indent + line for line in _wrap_line(sentence, OUR_COLUMNS - len(indent))])


def chat_lines(sentence: str) -> list[str]:
    """Split a chat message into short lines, each with the chat prefix."""
    return [f"{CHAT_PREFIX} {line}" for line in _wrap_line(sentence, _MAX_CHAT_COLUMNS)]


@lru_cache(maxsize=2048)
def _wrap_and_escape(line: str, right_to_left: bool) -> str:
    if line.startswith(("https://", "http://", "mailto:", "[ref:")) and " " not in line:
        return line
    direction_mark = "\u200f" * right_to_left  # a leading symbol or name would not set the line's direction
    words = line.lstrip(" ")
    indent = line[: len(line) - len(words)]
    hanging = indent + "  " * (words[:1] in _BULLETS)
    if len(line) <= OUR_COLUMNS and words[:1] in _BULLETS | {_ESCAPE_PREFIX}:  # such a line is never escaped
        return direction_mark + line
    first, *rest = _wrap_line(words, MAX_COLUMNS - len(hanging) - len(f"{_ESCAPE_PREFIX} "))
    lines = [indent + escape_command(first), *(hanging + escape_command(each) for each in rest)]
    return "\n".join([direction_mark + each for each in lines])


def _wrap_line(text: str, columns: int) -> list[str]:
    """Break `text` at spaces, leaving an overlong word whole. This is several times faster than textwrap."""
    lines = []
    while len(text) > columns:
        # A sentence that would begin near the end of the line gets the next. If a quote's line were wrapped again
        # right there, its end would look typed.
        cut = text.rfind(". ", columns - _LAST_COLUMNS, columns + 1) + 1 or text.rfind(" ", 1, columns + 1)
        if cut < 0 and (cut := text.find(" ", columns)) < 0:
            break
        lines.append(text[:cut])
        text = text[cut + 1 :]
    return [*lines, text]
