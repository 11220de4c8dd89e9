"""Finds lines that the sender may have typed inside a quote, as when the cursor stood on its first line.

Only what lies outside the first and last lines of our own mail is taken, so no line of ours is among them.
"""

import re

from . import markers, subjects
from .command_words import has_command_word, starts_like_command
from .quotes import introduction_end, own_lines
from .wrapped_quotes import find_wrapped_tails

_MAX_LINES = 40  # on each side of our mail
_MIN_WRAPPED_LENGTH = 45
_QUOTE_MARKS = re.compile(r"(?:[>|*_\s]|&gt;)*")
_SENTENCE_ENDS = ".:?؟”»)"


def typed_in_quote(lines: list[str]) -> list[str]:
    """Return the candidates among normalised `lines`, with "" between passages. The sure lines may be among them."""
    between = [lines[index] for index in find_wrapped_tails(lines).uncertain]
    bare = [line if line[:1].isalnum() else _QUOTE_MARKS.sub("", line, count=1) for line in lines]
    first = next((at for at, line in enumerate(bare) if _first_line_in(line)), None)
    if first is None:
        return own_lines([*between, "", *_lone_quoted_command(lines)])
    passages = (_above_our_mail(bare, first), between, _below_our_mail(bare, first))
    return [line for passage in passages for line in (*own_lines(passage), "")]


def _first_line_in(line: str) -> re.Match[str] | None:
    return markers.OUR_FIRST_LINE.search(line) if "◆" in line else markers.OUR_FIRST_LINE.match(line)


def _lone_quoted_command(lines: list[str]) -> list[str]:
    """Return a quote that is one line like a command. In our mail such a line has an arrow or a full stop."""
    quoted = [text for line in lines if line[:1] == ">" and (text := line.lstrip("> "))]
    return quoted if len(quoted) == 1 and starts_like_command(quoted[0]) and quoted[0][-1].isalnum() else []


def _above_our_mail(lines: list[str], first: int) -> list[str]:
    """Return what stands between the quote's introduction and the words of our first line, or after those words."""
    mark = _first_line_in(lines[first])
    assert mark
    above = [*lines[max(first - _MAX_LINES, 0) : first], lines[first][: mark.start()].rstrip(">*_ ")]
    ends = [end for at, line in enumerate(above) if line and (end := introduction_end(above, at))]
    start = max(ends, default=0)
    after_colon = above[start - 1].rpartition(":")[2].strip() if start else ""  # "… wrote: buy 17"
    found = [after_colon if has_command_word(after_colon) else "", "", *above[start:]]
    if markers.is_from_our_html(lines[first]):
        found = _without_preview(found, set(lines[first + 1 : first + _MAX_LINES]))
    rest = lines[first][mark.end() :].strip("◆*_ ")
    if has_command_word(rest) and len(rest) < markers.OUR_COLUMNS and "◆" not in rest:
        found += ["", rest]
    return ["" if subjects.is_ours(line) else line for line in found]


def _without_preview(lines: list[str], lines_of_ours: set[str]) -> list[str]:
    """Blank out the inbox preview, which is hidden above the first line of our HTML and shows in a quote of it."""
    kept = list(lines)
    in_preview = False
    for at in reversed(range(len(lines))):
        line = lines[at]
        wrapped = in_preview and len(line) > _MIN_WRAPPED_LENGTH
        in_preview = bool(line) and (wrapped or line[-1] in _SENTENCE_ENDS or line in lines_of_ours)
        kept[at] = "" if in_preview else line
    return kept


def _below_our_mail(lines: list[str], first: int) -> list[str]:
    """Return what follows our last line. The search runs upwards, because a rival's chat may imitate that line."""
    for at in range(len(lines) - 1, first, -1):
        if mark := markers.OUR_LAST_LINE.match(lines[at]):
            return [lines[at][mark.end() :].lstrip(">*_ "), *lines[at + 1 : at + _MAX_LINES]]
    return []
