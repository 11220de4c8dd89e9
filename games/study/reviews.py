"""Begins the review of a finished game, and reads what it found. A worker writes it; see games/jobs/reviews.py."""

from django.conf import settings
from django.db.models import QuerySet

from games.bots.review.findings import Findings
from games.core.loaded_game import LoadedGame
from games.core.thinking_jobs import queue_job
from games.core.transactions import atomic_write
from games.engine import Close, Resign
from games.models import Game, Job, Move, Review

MAX_WAITING = 200  # beyond this, a game's end begins no review, and the first visit to its page does


def begin_review(loaded: LoadedGame) -> None:
    """Queue the review of a game that has just ended, if somebody is likely to read it.

    A clock or an organiser may end many games at once, so those wait behind the games that people have just finished.
    """
    if not settings.REVIEW_AT_END or loaded.game.guided or not any(seat.player for seat in loaded.seats):
        return
    entries, sources = loaded.history.entries, loaded.sources
    if isinstance(entries[-1], Close):  # nobody cares for it, unless its last person has resigned and left it to bots
        entries, sources = entries[:-1], sources[:-1]
        if not entries or not isinstance(entries[-1], Resign):
            return
    bulk = sources[-1] == Move.Source.CLOCK
    if Job.objects.filter(kind=Job.Kind.REVIEW, bulk=bulk)[:MAX_WAITING].count() < MAX_WAITING:
        ask_for_review(loaded.game, bulk=bulk)


def ask_for_review(game: Game, *, bulk: bool = False) -> Review:
    """Return a finished game's review, and queue a job for it unless it is there in today's format.

    Findings in an older format are kept until the job replaces them. `bulk` means that no player of the game waits.
    """
    with atomic_write():
        review, _created = Review.objects.select_for_update().get_or_create(game=game)
        if Findings.from_data(review.findings) is None:
            if not review_jobs(game).exists():
                review.percent, review.attempts, review.failed = 0, 0, False
                review.save()
            queue_job(Job.Kind.REVIEW, game, bulk=bulk)
    return review


def review_jobs(game: Game) -> QuerySet[Job]:
    """Return the game's review job, while it waits or runs."""
    return Job.objects.filter(game=game, kind=Job.Kind.REVIEW)


def findings_of(game: Game) -> Findings | None:
    """Return what the game's review found, or None if it is not written yet or has an older format."""
    return Findings.from_data(Review.objects.filter(game=game).values_list("findings", flat=True).first())
