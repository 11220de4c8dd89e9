"""Finds out whether a roster is a table, and if so its separator and its header."""

import re
from dataclasses import dataclass

from .cells import SEPARATORS, SPACES, Line, Row, split_rows
from .columns import MAX_COLUMNS
from .headings import Heading, heading_of
from .mailboxes import read_mailbox

_SAMPLE_LINES = 60
_MISTYPED_ADDRESS = re.compile(r"\w\.[a-z]{2,}$")


@dataclass(frozen=True)
class Header:
    separator: str
    row: Row


def find_header(lines: list[Line], declared: str) -> Header | None:
    """Return the row that best names the columns. `declared` is the separator that the file states, or ""."""
    sample = lines[:_SAMPLE_LINES]
    best, best_score = None, (0, False, 0)
    for separator in [declared] if declared else [*SEPARATORS, ":", *_unusual_separators(sample)]:
        rows = list(split_rows(sample, separator))
        with_address = [row for row in rows if _holds_address(row)]
        for row in rows:
            if known := _known_headings(row, with_address):
                below = [other for other in with_address if other.line.number > row.line.number]
                aligned = sum(len(other.cells) == len(row.cells) for other in below)
                score = (len(known), Heading.ADDRESS in known, aligned)
                fits = len(row.cells) == 1 or any(len(other.cells) > 1 for other in below) or not with_address
                if fits and score > best_score:
                    best, best_score = Header(separator, row), score
    return best


def find_separator(lines: list[Line]) -> str:
    """Return the separator of a table without a header, or "" if the lines are a list."""
    sample = [line for line in lines if "@" in line.text][:_SAMPLE_LINES]
    counts = {each: sum(_is_table_row(row, each) for row in split_rows(sample, each)) for each in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] > len(sample) else ""


def _unusual_separators(sample: list[Line]) -> list[str]:
    """Return the marks that stand between two known headings, as in `name~email`."""
    marks = ((line.text, mark) for line in sample if len(line.text) < 200 for mark in "~^/!#$%&*+=")
    found = (mark for text, mark in marks if sum(heading_of(cell) is not None for cell in text.split(mark)) > 1)
    return list(dict.fromkeys(found))


def _holds_address(row: Row) -> bool:
    return any("@" in cell for cell in row.cells)


def _known_headings(row: Row, with_address: list[Row]) -> set[Heading]:
    """Return the headings in a row, or none if it may as well be a person whose address is missing or mistyped."""
    if _holds_address(row):
        return set()
    known = {
        heading
        for column, cell in enumerate(row.cells[:MAX_COLUMNS])
        if cell and (heading := heading_of(cell)) and not _MISTYPED_ADDRESS.search(cell)
        if all(other.cell(column) != cell for other in with_address)  # "member" may be a value in its column
    }
    if len(row.filled()) == 1:
        return known if known & {Heading.ADDRESS, Heading.NAME} else set()
    is_plain = Heading.ADDRESS in known or len(known) > 1
    return known if is_plain or (known - {Heading.OTHER} and _may_head_addresses(row, with_address)) else set()


def _may_head_addresses(row: Row, with_address: list[Row]) -> bool:
    """Return whether the row has a word above the addresses, and not a gap or a mistyped address."""
    above = [row.cell(column) for other in with_address[:1] for column in other.filled() if "@" in other.cells[column]]
    return all(cell and not _MISTYPED_ADDRESS.search(cell) for cell in above)


def _is_table_row(row: Row, separator: str) -> bool:
    """Return whether one cell is an address and another is not. `Roy, Cleo <cleo@example.org>` is no such row."""
    holding = [cell for cell in row.cells if "@" in cell]
    if len({cell.lower() for cell in holding}) != 1 or len(row.filled()) < 2:
        return False
    mailbox = read_mailbox(holding[0])
    is_bare = not mailbox.before and not mailbox.after
    return len(mailbox.addresses) == 1 and (is_bare or (mailbox.bracketed and separator in ("\t", "|", SPACES)))
