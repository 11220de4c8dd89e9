"""How far a visitor has got in a puzzle. It travels in the page's address, signed, so the site stores nothing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.core import signing

from games.engine import Move, parse
from games.puzzles.attempts import Attempt, Verdict
from games.puzzles.puzzle import Puzzle

FIELD = "at"
_MAX_LENGTH = 2000


class Progress(NamedTuple):
    played: tuple[Move, ...] = ()  # the right moves so far, each with the rival's answer
    miss: Attempt | None = None  # the latest try, if it failed
    gave_up: bool = False

    def after(self, attempt: Attempt) -> "Progress":
        if attempt.verdict is not Verdict.RIGHT:
            return Progress(self.played, attempt)
        replies = (attempt.reply,) if attempt.reply else ()
        return Progress((*self.played, attempt.move, *replies))

    def to_text(self, puzzle: Puzzle) -> str:
        miss = self.miss and [str(self.miss.move), self.miss.verdict, str(self.miss.reply or ""), self.miss.needs_luck]
        return _signer(puzzle).sign_object([list(map(str, self.played)), miss, self.gave_up], compress=True)

    @staticmethod
    def from_text(puzzle: Puzzle, text: str) -> "Progress":
        """Return the start of the puzzle for a text that this site did not write for it."""
        with suppress(signing.BadSignature):
            played, miss, gave_up = _signer(puzzle).unsign_object(text[:_MAX_LENGTH])
            attempt = miss and Attempt(parse(miss[0]), Verdict(miss[1]), parse(miss[2]) if miss[2] else None, miss[3])
            return Progress(_moves(played), attempt, gave_up)
        return Progress()


def _moves(texts: Sequence[str]) -> tuple[Move, ...]:
    return tuple(map(parse, texts))


def _signer(puzzle: Puzzle) -> signing.Signer:
    return signing.Signer(salt=f"progress in puzzle {puzzle.id}")
