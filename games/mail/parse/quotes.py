"""Removes quotes, signatures and disclaimers from a mail's lines, leaving what its sender wrote.

A marked quote (`>`, or a quoting element in HTML) is skipped. An unmarked one has no visible end, so everything below
its start is dropped, unless it is one of our mails, whose last line we recognise.
"""

import re
from functools import cached_property
from urllib.parse import unquote_plus

from . import markers
from .attributions import attribution_ending_at, is_groupwise_attribution, is_wrapped_verb
from .banners import without_banners
from .charsets import normalize_line
from .command_words import starts_chat
from .header_blocks import header_block_at, text_before_title
from .limits import MAX_LINES
from .signatures import starts_disclaimer, starts_signature, strip_boilerplate
from .wrapped_quotes import find_wrapped_tails

_RARE_QUOTE_MARK = re.compile(r"\||&gt;|[A-Za-z]{1,12}>(?: |$)")
_OUR_SYMBOLS = (markers.OUR_HEADING, "│", "◆ ◆ ◆")
_MAX_REFERENCES = 5  # in one line; the rest of it is dropped
_MAX_BANNER_LINES = 30  # between the introduction of a quote and our first line, with the blank ones


def own_lines(lines: list[str]) -> list[str]:
    """Return the sender's own among normalised `lines`, with one "" for each paragraph break or removed passage."""
    own: list[str] = []
    for line in without_banners(_QuoteStripper(lines).strip()):
        if line or (own and own[-1]):
            own.append(line)
    return own[:-1] if own and not own[-1] else own


def introduction_end(lines: list[str], at: int) -> int | None:
    """If `lines[at]` belongs to an attribution, a header block or a title, return the index after it."""
    line = lines[at]
    if line[0] == "\0" or text_before_title(line) is not None:
        return at + 1
    if ":" in line and (block := header_block_at(lines, at)):
        return block[1]
    return at + 1 if attribution_ending_at(lines, at, in_chat=False) else None


def _without_emphasis(line: str) -> str:
    """Remove the asterisks or underscores with which a plain text shows a bold or italic line."""
    text = line.strip("*_ ")
    return text if text and text[0] != ">" else line


class _QuoteStripper:
    """Scans the lines once. Each `_after_*` method skips a piece of a quote, and returns the index to resume at."""

    def __init__(self, lines: list[str]) -> None:
        self.written = lines
        self.lines = [_without_emphasis(line) if line[:1] in ("*", "_") else line for line in lines]
        # By line index, so that lines can be taken back: a wrapped attribution is recognised only at its last line.
        self.kept: dict[int, str] = {}
        self.in_signature = False
        self.in_disclaimer = False
        self.in_chat = False

    def strip(self) -> list[str]:
        lines = self.lines
        at = unquoted_lines = 0
        while at < len(lines) and unquoted_lines < MAX_LINES:
            line = lines[at]
            if not line:
                self.in_chat = False
                # A blank line alone does not end a disclaimer, because Outlook puts one after every line.
                if self.in_disclaimer and lines[at - 1].endswith("."):
                    self.in_disclaimer = False
                at += 1
                continue
            if line[0] != ">" and at and lines[at - 1][:1] == ">" and at in self._wrapped_tails:
                while at in self._wrapped_tails:
                    at += 1
                continue
            after = self._after_marked(at) if line[0] == ">" else self._after_introduction(at)
            unquoted_lines += line[0] != ">"
            if after is None:
                self._keep(at, self._before_quote_mark(at))
                at += 1
            else:
                self.in_signature = self.in_chat = self.in_disclaimer = False
                at = after
        own: list[str] = []
        for index, line in self.kept.items():
            if own and index - 1 not in self.kept:
                own.append("")
            own += line.split("\n")
        return own

    @cached_property
    def _wrapped_tails(self) -> set[int]:
        return find_wrapped_tails(self.lines).not_read

    @cached_property
    def _end_of_our_last_mail(self) -> int:
        return max((at for at, line in enumerate(self.lines) if line in markers.OUR_LAST_LINES), default=-1)

    def _before_quote_mark(self, at: int) -> str:
        """Return a line, or only its start if that was typed in front of the mark of a line inside a quote."""
        line = self.written[at]
        inside = 0 < at < len(self.lines) - 1 and self.lines[at - 1][:1] == self.lines[at + 1][:1] == ">"
        if inside and not _RARE_QUOTE_MARK.match(line) and not starts_chat(line):
            return re.split(r"(?<![-= ])>(?: |$)", line, maxsplit=1)[0].rstrip()
        return line

    def _keep(self, at: int, line: str) -> None:
        """Keep a line's own words. A tap's `[ref:…]` counts as a paragraph break, which a phone may have removed."""
        pieces = markers.REFERENCE.split(line, maxsplit=_MAX_REFERENCES)
        if len(pieces) > 1:
            command = pieces[0].strip()
            pieces[0] = command if " " in command else normalize_line(" ".join(unquote_plus(command).split()))
            pieces = [piece.lstrip("> ").rstrip() for piece in pieces[:_MAX_REFERENCES]]
            pieces[1:] = ["--" if piece.startswith("-- ") else piece for piece in pieces[1:]]
        if own := [text for piece in pieces if (text := self._own_words(at, piece))]:
            self.kept[at] = "\n\n".join(own)

    def _own_words(self, at: int, line: str) -> str:
        if starts_signature(line):
            self.in_signature = True
        elif self.kept and not self.lines[at - 1] and starts_disclaimer(line):
            self.in_disclaimer = True
        if self.in_signature or self.in_disclaimer or _RARE_QUOTE_MARK.match(line) or line.startswith(_OUR_SYMBOLS):
            return ""
        line = strip_boilerplate(line).lstrip("> ")
        self.in_chat = self.in_chat or starts_chat(line)
        return line

    def _after_marked(self, at: int) -> int:
        line = self.lines[at]
        if line[-1] == ">" and is_groupwise_attribution(line):
            return self._after_attribution(at + 1)
        if line[-1] == ":" and at - 1 in self.kept and "@" in self.lines[at - 1] and is_wrapped_verb(line):
            self._discard(at - 1, at)  # "> wrote:" is not a quote here, but the end of a wrapped address
            return self._after_attribution(at + 1)
        return at + 1

    def _after_introduction(self, at: int) -> int | None:
        """If `lines[at]` introduces a quote, return the index to resume at; otherwise None."""
        line = self.lines[at]
        if line == markers.OUR_MAIL or markers.OUR_FIRST_LINE.match(line):
            return self._after_unmarked(at)
        if line[0] == markers.OUR_HEADING and at < self._end_of_our_last_mail:  # our mail, with its top cut off
            return self._after_our_mail(at)
        if line == markers.HEADER_BLOCK:
            return self._after_unmarked(at + 1)
        if line == markers.ATTRIBUTION:
            return self._after_attribution(at + 1)
        if (before := text_before_title(line)) is not None:
            if before:
                self._keep(at, before)
            return self._after_title(at + 1) if line[-1] in "-‐–—_=:" else len(self.lines)
        if ":" in line and (block := header_block_at(self.lines, at)):
            self._discard(block[0], at)
            return self._after_unmarked(block[1])
        found = attribution_ending_at(self.lines, at, in_chat=self.in_chat)
        if found and (found.certain or self._next_nonblank(at + 1)[1].startswith(">")):
            self._discard(at - found.lines_above, at)
            if found.own_text:
                self._keep(at, found.own_text)
            return self._after_attribution(at + 1)
        if "◆ " in line and markers.OUR_FIRST_LINE.match(line, line.index("◆ ")) and not _RARE_QUOTE_MARK.match(line):
            return len(self.lines)  # our mail's first line, joined to the line above it
        return None

    def _after_title(self, at: int) -> int:
        """Skip what follows a title such as "Original Message": any header block or attribution, and the quote."""
        at, line = self._next_nonblank(at)
        if line and line[0] not in ">\0":
            if block := header_block_at(self.lines, at):
                return self._after_unmarked(block[1])
            if attribution_ending_at(self.lines, at, in_chat=False):
                at += 1
        return self._after_attribution(at)

    def _after_attribution(self, at: int) -> int:
        at, line = self._next_nonblank(at)
        if is_wrapped_verb(line):
            at, line = self._next_nonblank(at + 1)
        # Yahoo draws tables with "|" in a quote that is otherwise unmarked.
        marked = line.startswith(">") or (_RARE_QUOTE_MARK.match(line) and not line.endswith("|"))
        return at if marked else self._after_unmarked(at)

    def _after_unmarked(self, at: int) -> int:
        """Skip a quote that has no marks: to the end, unless it is a mail of ours, perhaps below a gateway's banner."""
        at = self._next_nonblank(at)[0]
        for index in range(at, min(at + _MAX_BANNER_LINES, len(self.lines))):
            line = self.lines[index]
            if line == markers.OUR_MAIL:
                return index + 1
            if markers.OUR_FIRST_LINE.match(line):
                return self._after_our_mail(index)
            if line and (line[0] == ">" or introduction_end(self.lines, index)):
                break
        return len(self.lines)

    def _after_our_mail(self, at: int) -> int:
        ends = (index + 1 for index in range(at + 1, len(self.lines)) if self.lines[index] in markers.OUR_LAST_LINES)
        return next(ends, len(self.lines))

    def _next_nonblank(self, at: int) -> tuple[int, str]:
        """Return the index and text of the first non-blank line from `at` on. The text is "" at the end."""
        while at < len(self.lines) and not self.lines[at]:
            at += 1
        return at, self.lines[at] if at < len(self.lines) else ""

    def _discard(self, start: int, end: int) -> None:
        for index in range(start, end):
            self.kept.pop(index, None)
