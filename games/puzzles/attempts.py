"""Judges a move in a puzzle. A first move is judged from what is stored, so no streak depends on a search."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from games.bots.puzzles import same_up_to_payment
from games.core.declined import Declined
from games.core.thinking_time import Busy, think
from games.engine import Move
from games.models import MailedPuzzle, Player
from games.text import _

from .defence import defend
from .puzzle import Puzzle


class Verdict(StrEnum):
    RIGHT = auto()
    NEARLY = auto()  # only its payment or return spoils it
    WRONG = auto()


class Attempt(NamedTuple):
    move: Move
    verdict: Verdict
    reply: Move | None = None  # the rival's, if it is known
    needs_luck: bool = False

    @property
    def outcome(self) -> MailedPuzzle.Outcome:
        return MailedPuzzle.Outcome.RIGHT if self.verdict is Verdict.RIGHT else MailedPuzzle.Outcome.WRONG


def judge_first_move(puzzle: Puzzle, move: Move) -> Verdict:
    if move in puzzle.winning:
        return Verdict.RIGHT
    return Verdict.NEARLY if same_up_to_payment(move, puzzle.line[0]) else Verdict.WRONG


def try_first_move(puzzle: Puzzle, move: Move, player: Player | None) -> Attempt:
    """Judge a legal first move. A wrong one comes with the rival's answer, if there is time to look for it."""
    verdict = judge_first_move(puzzle, move)
    if verdict is Verdict.WRONG:
        with suppress(Busy):
            if found := think(defend, puzzle.history.state, move, puzzle.turns, player=player):
                return Attempt(move, verdict, found.reply, found.needs_luck)
    return Attempt(move, verdict)


def play_on(puzzle: Puzzle, played: Sequence[Move], move: Move, player: Player | None) -> Attempt:
    """Judge a legal move after those `played`. A right one comes with the best defence. Raises Declined."""
    at = len(played)
    if (*played, move) == puzzle.line[: at + 1]:
        return Attempt(move, Verdict.RIGHT, next(iter(puzzle.line[at + 1 :]), None))
    if not played and judge_first_move(puzzle, move) is not Verdict.RIGHT:
        return try_first_move(puzzle, move, player)
    found = think(defend, puzzle.after(played).state, move, puzzle.turns_left(played), player=player)
    if found is None:
        raise Declined(_("That move is too hard to judge here. Try another, or look at the solution."))
    verdict = Verdict.RIGHT if found.wins else Verdict.NEARLY if found.nearly else Verdict.WRONG
    return Attempt(move, verdict, found.reply, found.needs_luck)
