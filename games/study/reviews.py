"""Requests the review of a finished game. A worker writes it; see games/jobs/reviews.py."""

from games.core.queue import enqueue
from games.core.transactions import atomic_write
from games.models import Game, Job, Review


def ask_for_review(game: Game) -> Review:
    """Return a finished game's review, and queue a job for it if it is new or its last attempt failed."""
    with atomic_write():
        review, created = Review.objects.select_for_update().get_or_create(game=game)
        if created or review.failed:
            review.percent, review.attempts, review.failed = 0, 0, False
            review.save()
            job, _ = Job.objects.get_or_create(kind=Job.Kind.REVIEW, game=game, position=game.position)
            enqueue("write_review", job.pk)
    return review
