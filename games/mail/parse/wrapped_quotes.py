"""Tells a line that was typed between two quoted lines from the end of a quoted line that a mail program wrapped."""

import re
from dataclasses import dataclass, field

from . import markers
from .command_words import has_command_word
from .plain_text import was_wrapped

_MAX_TAIL_LINES = 11
_MANY_TAILS = 3
_LINK = re.compile(r"(?:https?|mailto):\S+")


@dataclass
class LinesInQuote:
    """The indexes of the unmarked lines that look like the rest of the quoted line above them."""

    not_read: set[int] = field(default_factory=set)
    uncertain: list[int] = field(default_factory=list)  # those of them that the sender may have typed


def find_wrapped_tails(lines: list[str]) -> LinesInQuote:
    """Find the wrapped ends of quoted lines.

    A program that wraps one line of a quote wraps many, so a tail that is the only one is probably the sender's. It
    surely is if it would make a line of our text part longer than we write them.
    """
    starts = [at for at in range(1, len(lines)) if lines[at - 1][:1] == ">" and lines[at][:1] not in ">\0"]
    if not starts:
        return LinesInQuote()
    first_line = next((line for line in lines if line[:1] == ">" and markers.OUR_FIRST_LINE.search(line)), "")
    tails = [tail for at in starts if (tail := _tail_at(lines, at))]
    from_our_text = bool(first_line) and not markers.is_from_our_html(first_line)
    narrower = _tails_at_any_width(lines, starts) if first_line else []
    if len(narrower) < _MANY_TAILS:  # too few to show that the quote was wrapped, so each must look like our words
        narrower = [tail for tail in narrower if from_our_text and _continues_our_sentence(lines, tail)]
    tails = list({*tails, *narrower})
    links = {at for at in starts if lines[at - 1] == ">" and _LINK.fullmatch(lines[at])}  # too long for their mark
    indexes = links.union(*tails)
    if len(tails) != 1:
        return LinesInQuote(indexes)
    [tail] = tails
    if not from_our_text:
        return LinesInQuote(indexes, list(tail))
    return LinesInQuote(indexes) if _fits_our_line(lines, tail) else LinesInQuote(links)


def _fits_our_line(lines: list[str], tail: range) -> bool:
    unwrapped = " ".join(lines[tail.start - 1 : tail.stop]).lstrip(">").removeprefix(" ")
    return len(unwrapped) <= markers.OUR_COLUMNS + 2 * ("· " in unwrapped)  # the prefix that escapes a command


def _continues_our_sentence(lines: list[str], tail: range) -> bool:
    above, line = lines[tail.start - 1], lines[tail.start]
    return above[-1] not in ".!?؟:" and _fits_our_line(lines, tail) and not has_command_word(line)


def _tail_at(lines: list[str], at: int) -> range:
    """Return the lines from `at` on, if each continues the one above it and the quote then goes on."""
    for index in range(at, min(at + _MAX_TAIL_LINES, len(lines))):
        if lines[index].startswith(">"):
            return range(at, index)
        if not was_wrapped(lines[index - 1], lines[index]):
            break
    return range(0)


def _tails_at_any_width(lines: list[str], starts: list[int]) -> list[range]:
    """Return each unmarked run inside the quote whose first word would not have fitted in the quote's width."""
    width = max((len(line) for line in lines if line[:1] == ">" and " " in line.lstrip("> ")), default=0)
    tails = []
    for at in starts:
        if len(lines[at - 1]) + 1 + len(lines[at].partition(" ")[0]) >= width - 2:  # it may have had direction marks
            following = range(at, min(at + _MAX_TAIL_LINES, len(lines)))
            end = next((index for index in following if lines[index][:1] in ">"), at)
            if lines[end].startswith(">"):
                tails.append(range(at, end))
    return tails
