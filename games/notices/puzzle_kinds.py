"""The kinds of notice about the daily puzzle. As in kinds.py, their kinds and field names never change."""

from dataclasses import dataclass, field

from games.core.tokens import Purpose

from .kinds import Notice


@dataclass(frozen=True)
class PuzzleNotice(Notice):
    """Base class of the notices whose reply address leads to a player's daily puzzle, and not to a seat."""

    reply_purpose = Purpose.PUZZLE


@dataclass(frozen=True)
class PuzzleInvitation(PuzzleNotice, kind="puzzle-confirm"):
    """Asks whether this address really wants the daily puzzle."""

    link: str = ""  # the id of a MailedLink


@dataclass(frozen=True)
class DailyPuzzle(PuzzleNotice, kind="puzzle"):
    """One day's puzzle."""

    day: str = ""  # of its MailedPuzzle, in ISO 8601


@dataclass(frozen=True)
class PuzzleAnswer(PuzzleNotice, kind="puzzle-answer"):
    """Answers a reply to any of these. Its sentences are translated already, when that reply is processed."""

    headline: str = ""
    sentences: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)  # commands that are ready to send
    day: str = ""  # of the MailedPuzzle that a reply to this answers, if any
    asks: bool = False  # the puzzle is still open, and a word picks one of the offers


@dataclass(frozen=True)
class PuzzlesStopped(PuzzleNotice, kind="puzzles-stopped"):
    """The daily puzzle has stopped by itself, after a long silence."""
