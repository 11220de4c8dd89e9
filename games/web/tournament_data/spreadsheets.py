"""Writes a tournament's standings and results as CSV in which a spreadsheet takes every name for text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

_STANDINGS_COLUMNS = (
    *("place", "name", "points", "games", "wins", "rivals_points", "score_share"),
    *("stage", "group", "group_place", "move", "left"),
)
_RESULTS_COLUMNS = (
    *("round", "stage", "group", "game", "seat", "name"),
    *("place", "points", "score", "outcome", "corrected"),
)
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
# Two players called May are "May 1" and "May 2".
_VALUE_IN_WORDS = re.compile(rf"(true|false)$|({_MONTH})\W*\d", re.IGNORECASE)
# Where the list separator is a semicolon, a spreadsheet starts a cell after each one, even inside quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r'(?<=;)(?=[\s"]*[-=+@])')


def standings_csv(fields: dict[str, Any]) -> bytes:
    return _to_csv(_STANDINGS_COLUMNS, fields["standings"])


def results_csv(fields: dict[str, Any]) -> bytes:
    """Return a row for each player of each game that has a result, and one for each bye."""
    byes = (bye | {"place": 1, "outcome": "bye"} for bye in fields["byes"])
    rows = [*(row for game in fields["games"] for row in _game_rows(game)), *byes]
    return _to_csv(_RESULTS_COLUMNS, sorted(rows, key=lambda row: row["round"]))


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet could take for a formula, a number or a date."""
    starts_as_text = name[0].isalpha() or unicodedata.category(name[0]) == "So"  # or with an emoji
    name = _FORMULA_AFTER_SEMICOLON.sub("'", name)
    return name if starts_as_text and not _VALUE_IN_WORDS.match(name) else f"'{name}"


def _game_rows(game: dict[str, Any]) -> Iterator[dict[str, Any]]:
    seats = {name: number for number, name in enumerate(game["seats"], 1)}
    shared = game | {"game": game["id"], "corrected": "yes" if game["corrected"] else None}
    for result in game["results"] or []:
        yield shared | result | {"seat": seats.get(result["name"])}


def _to_csv(columns: Sequence[str], rows: Iterable[dict[str, Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(row | {"name": as_text(row["name"])} for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark
