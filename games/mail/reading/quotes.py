"""Which lines of a mail its sender wrote.

A marked quote (`>`, or a quoting element in HTML) is stepped over. An unmarked one has no visible end, so all below
its start is dropped, unless it is a mail of ours, whose end we know.
"""

import re

from . import marks
from .attributions import attribution_ending_at
from .header_blocks import header_block_at, text_before_title
from .limits import MAX_LINES

_RULE = re.compile(r"[-_=*~#+.·‐–—─━═ ]{3,}")
_SIGNATURE_STARTS = ("--", "—", "__", "-----BEGIN PGP SIGNATURE-----", "-----BEGIN PGP PUBLIC KEY BLOCK-----")
_ADVERT = re.compile(
    r"(?:Sent from (?:my|Yahoo|Outlook|Mail for|Gmail|Samsung|Proton)|Sent with \[?Proton|Get (?:Outlook|BlueMail) for|"
    r"Von meinem \S{1,20} gesendet|Envoyé de mon|Enviado desde mi|Enviado do meu)"
)
_DISCLAIMER = re.compile(
    r"\W{0,4}(?:confidentiality (?:notice|note)|disclaimer:|(?:this|the information (?:contained )?in this) "
    r"(?:e-?mail|message|communication)\b.{0,120}(?:confidential|privileged|addressee|intended (?:only|solely)))",
    re.IGNORECASE,
)
_CHAT = re.compile(r"(?:say|بگو)\b", re.IGNORECASE)
_WRAP_COLUMNS = range(68, 82)


def own_lines(lines: list[str]) -> list[str]:
    """The sender's own among tidy `lines`, with one "" for each paragraph break and each cut."""
    return _Reader(lines).read()


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.kept: dict[int, str] = {}  # by place, since a wrapped attribution is known only at its last line
        self.in_signature = False
        self.in_disclaimer = False
        self.in_chat = False

    def read(self) -> list[str]:
        lines = self.lines
        at = judged = 0
        while at < len(lines) and judged < MAX_LINES:
            line = lines[at]
            if not line:
                self.in_chat = False
                if self.in_disclaimer and lines[at - 1].endswith("."):  # Outlook puts a blank after every line
                    self.in_disclaimer = False
                at += 1
            elif line[0] == ">" and not (line.startswith(">>> ") and line.endswith(" >>>") and "@" in line):
                self.in_signature = self.in_chat = self.in_disclaimer = False
                at = self._after_wrapped_tail(at) if len(line) > 50 else at + 1
            else:
                judged += 1
                after = self._after_quote(at)
                if after is None:
                    self._keep(at, line)
                    at += 1
                else:
                    self.in_signature = self.in_chat = self.in_disclaimer = False
                    at = after
        own: list[str] = []
        for place, line in self.kept.items():
            if own and place - 1 not in self.kept:
                own.append("")
            own.append(line)
        return own

    def _keep(self, at: int, line: str) -> None:
        if line in _SIGNATURE_STARTS:
            self.in_signature = True
        elif self.kept and not self.lines[at - 1] and _DISCLAIMER.match(line):
            self.in_disclaimer = True
        if self.in_signature or self.in_disclaimer or _RULE.fullmatch(line):
            return
        advert = _ADVERT.search(line, max(len(line) - 90, 0))
        if advert and not line[: advert.start()].endswith(" "):  # alone on its line, or glued to the last word
            line = line[: advert.start()]
        if line:
            self.kept[at] = line
            self.in_chat = self.in_chat or bool(_CHAT.match(line))

    def _after_quote(self, at: int) -> int | None:
        """If `lines[at]` introduces a quote: the place at which to read on."""
        line = self.lines[at]
        if line == marks.OUR_MAIL or marks.OUR_FIRST_LINE.match(line):
            return self._after_unmarked(at)
        if line == marks.HEADER_BLOCK:
            return self._after_unmarked(at + 1)
        if line == marks.ATTRIBUTION:
            return self._after_attribution(at + 1)
        if (before := text_before_title(line)) is not None:
            if before:
                self._keep(at, before)
            return self._after_title(at + 1) if line[-1] in "-‐–—_=:" else len(self.lines)
        if ":" in line and (block := header_block_at(self.lines, at)):
            self._forget(block[0], at)
            return self._after_unmarked(block[1])
        found = attribution_ending_at(self.lines, at, in_chat=self.in_chat)
        if found and (found.certain or self._next(at + 1)[1].startswith(">")):
            self._forget(at - found.lines_above, at)
            if found.own:
                self._keep(at, found.own)
            return self._after_attribution(at + 1)
        return None

    def _after_title(self, at: int) -> int:
        """A title may have a header block or an attribution below it."""
        at, line = self._next(at)
        if line and line[0] not in ">\0":
            if block := header_block_at(self.lines, at):
                return self._after_unmarked(block[1])
            if attribution_ending_at(self.lines, at, in_chat=False):
                at += 1
        return self._after_attribution(at)

    def _after_attribution(self, at: int) -> int:
        at, line = self._next(at)
        if len(line) < 20 and line.endswith(":") and " " not in line.strip(": ") and line[0] != ">":
            at, line = self._next(at + 1)  # its verb, wrapped
        return at if line.startswith(">") else self._after_unmarked(at)

    def _after_unmarked(self, at: int) -> int:
        at, line = self._next(at)
        if line == marks.OUR_MAIL:
            return at + 1
        if marks.OUR_FIRST_LINE.match(line):
            for place in range(at + 1, len(self.lines)):
                if self.lines[place] in marks.OUR_LAST_LINES:
                    return place + 1
        return len(self.lines)

    def _after_wrapped_tail(self, at: int) -> int:
        """Step over a quoted line, and over its rest if a mail program wrapped that onto lines with no mark."""
        lines = self.lines
        for place in range(at + 1, min(at + 12, len(lines))):
            above, line = lines[place - 1], lines[place]
            if line.startswith(">"):
                return place
            reach = len(above) + 1 + len(line.partition(" ")[0])
            if not line or len(above) >= _WRAP_COLUMNS.stop or reach < _WRAP_COLUMNS.start or above[-1] in ".?!":
                break
        return at + 1

    def _next(self, at: int) -> tuple[int, str]:
        """The first line from `at` on that is not blank, with its place; "" at the end."""
        while at < len(self.lines) and not self.lines[at]:
            at += 1
        return at, self.lines[at] if at < len(self.lines) else ""

    def _forget(self, start: int, end: int) -> None:
        for place in range(start, end):
            self.kept.pop(place, None)
