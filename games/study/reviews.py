"""Requests the review of a finished game. A worker writes it; see games/jobs/reviews.py."""

from games.core.queue import enqueue
from games.core.transactions import atomic_write
from games.models import Game, Job, Review


def ask_for_review(game: Game) -> Review:
    """The review of this finished game. It is begun now if there is none, or if the last try failed."""
    with atomic_write():
        asked, new = Review.objects.select_for_update().get_or_create(game=game)
        if new or asked.failed:
            asked.percent, asked.attempts, asked.failed = 0, 0, False
            asked.save()
            job, _ = Job.objects.get_or_create(kind=Job.Kind.REVIEW, game=game, position=game.position)
            enqueue("write_review", job.pk)
    return asked
