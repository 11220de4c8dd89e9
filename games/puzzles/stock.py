"""The puzzles that a site has: those that come with the program, and a bounded number that it makes while in use.

Finding a puzzle writes nothing. A day that has been given no puzzle of its own takes one of the included ones.
"""

import json
from datetime import date, timedelta
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.core.queue import as_backlog, enqueue
from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write
from games.models import StoredPuzzle

from .puzzle import Puzzle

INCLUDED_FILE = Path(__file__).with_name("included.jsonl")
MAX_STORED = 1000
BATCH_SIZE = 6
BATCH_LIMIT = RateLimit("batches of puzzles", 1, timedelta(hours=12))
# A date begins up to 14 hours before it does in UTC, and its puzzle must not change once it has.
_DAYS_AHEAD = range(2, 5)


def find(puzzle_id: str) -> Puzzle | None:
    """Return a puzzle, unless it has been deleted to make room."""
    if puzzle_id in _included():
        return _included_puzzle(puzzle_id)
    row = StoredPuzzle.objects.filter(pk=puzzle_id).first()
    return Puzzle.from_data(row.pk, row.data) if row else None


def of_day(day: date) -> Puzzle:
    if row := StoredPuzzle.objects.filter(day=day).first():
        return Puzzle.from_data(row.pk, row.data)
    return _included_puzzle(list(_included())[day.toordinal() % len(_included())])


def ids_by_grade(today: date) -> dict[int, list[str]]:
    """Return the puzzles to practise on, oldest first. Those that were made for today or a later day are left out."""
    stored = StoredPuzzle.objects.filter(Q(day=None) | Q(day__lt=today)).order_by("created_at", "pk")
    included = [(puzzle_id, data["grade"]) for puzzle_id, data in _included().items()]
    grades: dict[int, list[str]] = {}
    for puzzle_id, grade in (*included, *stored.values_list("pk", "grade")):
        grades.setdefault(grade, []).append(puzzle_id)
    return dict(sorted(grades.items()))


def ask_for_more() -> None:
    """Have a batch made, if none was lately. Only use calls this, so a site whose puzzles lie idle makes none."""
    if not BATCH_LIMIT.is_reached("all"):
        with as_backlog():
            enqueue("make_puzzles", None)


def add(data: dict[str, Any]) -> None:
    """Store a new puzzle, for the first coming day that has none, and delete the oldest if the stock is full."""
    days = [timezone.now().date() + timedelta(ahead) for ahead in _DAYS_AHEAD]
    with atomic_write():
        taken = set(StoredPuzzle.objects.filter(day__in=days).values_list("day", flat=True))
        day = next((day for day in days if day not in taken), None)
        StoredPuzzle.objects.create(data=data, grade=data["grade"], day=day)
        oldest = StoredPuzzle.objects.order_by("-created_at", "pk").values_list("pk", flat=True)[MAX_STORED:]
        StoredPuzzle.objects.filter(pk__in=list(oldest)).delete()


@cache
def _included() -> dict[str, dict[str, Any]]:
    """A puzzle's id is the number of its line, which mailed links hold. So the file may only grow at its end."""
    lines = INCLUDED_FILE.read_text(encoding="utf-8").splitlines()
    return {str(number): json.loads(line) for number, line in enumerate(lines, 1)}


@lru_cache(maxsize=8)
def _included_puzzle(puzzle_id: str) -> Puzzle:
    return Puzzle.from_data(puzzle_id, _included()[puzzle_id])
