"""What reading a roster gives: its people, the rows that could not be used, and how it was read."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Person:
    name: str  # "" if the roster gave none
    address: str  # cleaned
    language: str = ""  # a language's code, or "" if the roster gave none
    line: int = 0  # counted from 1


@dataclass(frozen=True)
class BadRow:
    line: int
    text: str
    cause: str  # a sentence in the active language


@dataclass
class Roster:
    people: list[Person] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # sentences in the active language
