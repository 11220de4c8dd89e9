"""Finds the lines that begin with a game's short code, such as `4vha: buy 17`."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from games.engine.lexer import normalize

# No quotation mark, arrow or "•" may come first: our own mail begins its lines about a game with those.
_LINE = re.compile(
    r"(?:[-*]\s|\d{1,2}[.)]\s)?\s*(?:(?:in|for|در|برای)\s+)?(?:(?:game|بازی)\s+)?"
    r"[*_(\[#]{0,3}(?P<word>[a-z\d]{3,20})\b[*_)\]]{0,3}"
    r"(?:\s{0,3}(?P<colon>:)[*_]{0,2}|\s{0,3}[-–—,،;=>]{1,2}|\s|$)(?P<text>.*)",
    re.IGNORECASE,
)
_LATER_CODE = re.compile(r"(?<=\s)([a-z\d]{4,20}) ?:", re.IGNORECASE)


class CodeLine(NamedTuple):
    """What a player wrote for one game."""

    code: str  # in lower case, with ASCII digits
    text: str


def mixes_letters_and_digits(word: str) -> bool:
    return not (word.isalpha() or word.isdecimal())


def mark_code_lines(lines: Iterable[str], is_code: Callable[[CodeLine, bool], bool]) -> list[str | CodeLine]:
    """Return the lines, with a CodeLine for each that names a game. A code alone with its colon names the next line's.

    `is_code` judges a line's first word, and is told whether a colon follows it.
    """
    marked: list[str | CodeLine] = []
    heading = ""
    for line in lines:
        found = _LINE.fullmatch(line)
        candidate = CodeLine(normalize(found["word"]), found["text"].strip()) if found else None
        if found and candidate and (candidate.text or found["colon"]) and is_code(candidate, bool(found["colon"])):
            marked += _split_joined_lines(candidate, is_code) if candidate.text else []
            heading = "" if candidate.text else candidate.code
        elif heading and line:
            marked.append(CodeLine(heading, line))
            heading = ""
        else:
            marked.append(line)
    return marked


def _split_joined_lines(line: CodeLine, is_code: Callable[[CodeLine, bool], bool]) -> list[CodeLine]:
    """Split at each further `code:`, since some phones turn line breaks into spaces."""
    parts, code, start = [], line.code, 0
    for found in _LATER_CODE.finditer(line.text):
        if is_code(CodeLine(normalize(found[1]), ""), True):
            parts.append(CodeLine(code, line.text[start : found.start()].strip(" ,;،")))
            code, start = normalize(found[1]), found.end()
    return [*parts, CodeLine(code, line.text[start:].strip())]
