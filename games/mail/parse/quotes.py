"""Removes quotes, signatures and disclaimers from a mail's lines, leaving what its sender wrote.

A marked quote (`>`, or a quoting element in HTML) is skipped. An unmarked one has no visible end, so everything below
its start is dropped, unless it is one of our mails, whose last line we recognise.
"""

import re

from . import markers
from .attributions import attribution_ending_at, is_groupwise_attribution, is_wrapped_verb, starts_chat
from .header_blocks import header_block_at, text_before_title
from .limits import MAX_LINES
from .plain_text import was_wrapped
from .signatures import SIGNATURE_STARTS, starts_disclaimer, strip_boilerplate

_RARE_QUOTE_MARK = re.compile(r"\||&gt;|[A-Za-z]{1,12}>(?: |$)")


def own_lines(lines: list[str]) -> list[str]:
    """Return the sender's own among normalised `lines`, with one "" for each paragraph break or removed passage."""
    return _QuoteStripper(lines).strip()


class _QuoteStripper:
    """Scans the lines once. Each `_after_*` method skips a piece of a quote, and returns the index to resume at."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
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
            after = self._after_marked(at) if line[0] == ">" else self._after_introduction(at)
            unquoted_lines += line[0] != ">"
            if after is None:
                self._keep(at, line)
                at += 1
            else:
                self.in_signature = self.in_chat = self.in_disclaimer = False
                at = after
        own: list[str] = []
        for index, line in self.kept.items():
            if own and index - 1 not in self.kept:
                own.append("")
            own.append(line)
        return own

    def _keep(self, at: int, line: str) -> None:
        if line in SIGNATURE_STARTS:
            self.in_signature = True
        elif self.kept and not self.lines[at - 1] and starts_disclaimer(line):
            self.in_disclaimer = True
        if self.in_signature or self.in_disclaimer or _RARE_QUOTE_MARK.match(line):
            return
        if line := strip_boilerplate(line):
            self.kept[at] = line
            self.in_chat = self.in_chat or starts_chat(line)

    def _after_marked(self, at: int) -> int:
        line = self.lines[at]
        if line[-1] == ">" and is_groupwise_attribution(line):
            return self._after_attribution(at + 1)
        if line[-1] == ":" and at - 1 in self.kept and "@" in self.lines[at - 1] and is_wrapped_verb(line):
            self._discard(at - 1, at)  # "> wrote:" is not a quote here, but the end of a wrapped address
            return self._after_attribution(at + 1)
        return self._after_wrapped_tail(at) if len(line) > 50 else at + 1

    def _after_introduction(self, at: int) -> int | None:
        """If `lines[at]` introduces a quote, return the index to resume at; otherwise None."""
        line = self.lines[at]
        if line == markers.OUR_MAIL or markers.OUR_FIRST_LINE.match(line):
            return self._after_unmarked(at)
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
        at, line = self._next_nonblank(at)
        if line == markers.OUR_MAIL:
            return at + 1
        if markers.OUR_FIRST_LINE.match(line):
            for index in range(at + 1, len(self.lines)):
                if self.lines[index] in markers.OUR_LAST_LINES:
                    return index + 1
        return len(self.lines)

    def _after_wrapped_tail(self, at: int) -> int:
        """Skip a quoted line, and its continuation if a mail program wrapped that onto unmarked lines."""
        lines = self.lines
        for index in range(at + 1, min(at + 12, len(lines))):
            above, line = lines[index - 1], lines[index]
            if line.startswith(">"):
                return index
            if not was_wrapped(above, line):
                break
        return at + 1

    def _next_nonblank(self, at: int) -> tuple[int, str]:
        """Return the index and text of the first non-blank line from `at` on. The text is "" at the end."""
        while at < len(self.lines) and not self.lines[at]:
            at += 1
        return at, self.lines[at] if at < len(self.lines) else ""

    def _discard(self, start: int, end: int) -> None:
        for index in range(start, end):
            self.kept.pop(index, None)
