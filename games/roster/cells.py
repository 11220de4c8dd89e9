"""Splits a roster's lines into rows of cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

SPACES = "  "  # stands for columns that are lined up with two or more spaces
SEPARATORS = ("\t", ",", ";", "|", "،", "؛", SPACES)
_MAX_LINES_A_ROW = 100  # a quoted cell may hold line breaks


@dataclass(frozen=True)
class Line:
    number: int
    text: str


@dataclass(frozen=True)
class Row:
    line: Line  # its first
    cells: list[str]
    open_quote: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


def split_rows(lines: list[Line], separator: str) -> Iterator[Row]:
    """Yield the rows that hold anything. A quote that is never closed spoils its own line only."""
    texts = [_prepare(line.text, separator) + "\n" for line in lines]
    delimiter = "\t" if separator == SPACES else separator
    start = 0
    while start < len(lines):
        reader = csv.reader(
            texts[start : start + _MAX_LINES_A_ROW], delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            cells, used, open_quote = next(reader), reader.line_num, False
        except csv.Error:
            cells, used, open_quote = _split_loosely(texts[start], delimiter), 1, texts[start].count('"') % 2 == 1
        if any(cells := [cell.strip() for cell in cells]):
            yield Row(lines[start], cells, open_quote)
        start += used


def _prepare(text: str, separator: str) -> str:
    if separator == SPACES:
        return re.sub(r"\s{2,}", "\t", text.strip())
    if separator == "|":  # a Markdown table
        return re.sub(r"\\([_*.-])", r"\1", text.strip().removeprefix("|")).replace("\\|", "¦")
    return text


def _split_loosely(text: str, delimiter: str) -> list[str]:
    """Split a line whose quotes are not CSV's, as in `"Bob" Smith,bob@example.org`."""
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a cell is past the csv module's size limit
        return text.split(delimiter)
