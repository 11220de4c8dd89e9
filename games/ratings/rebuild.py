"""Recomputes every rating from the finished games."""

from collections.abc import Callable, Iterable

from django.db import connection

from games.core.transactions import atomic_write
from games.models import Game, Rating, RatingChange

from .skill import apply_result, initial_rating
from .update import Result

_BATCH_SIZE = 500


def rebuild_ratings(
    replay: Callable[[str], Result | None], progress: Callable[[list[str]], Iterable[str]] = iter
) -> tuple[int, int]:
    """Recompute all ratings from `replay(game_id)`, and return how many games and players were counted.

    The replays, which are the slow part, run before any lock is taken, so this is safe on a live site.
    """
    results = {game: replay(game) for game in progress(_rated_game_ids())}
    with atomic_write():
        if connection.vendor == "postgresql":  # SQLite's transaction already keeps other writers out
            with connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {Rating._meta.db_table} IN EXCLUSIVE MODE")
        in_order = (results[game] if game in results else replay(game) for game in _rated_game_ids())
        counted = [result for result in in_order if result]
        ratings = {player: initial_rating(player) for result in counted for player in result.players}
        changes = [
            change
            for game, players, places in counted
            for change in apply_result(game, [ratings[player] for player in players], places)
        ]
        RatingChange.objects.all().delete()
        Rating.objects.all().delete()
        Rating.objects.bulk_create(ratings.values(), _BATCH_SIZE)
        RatingChange.objects.bulk_create(changes, _BATCH_SIZE)
    return len(counted), len(ratings)


def _rated_game_ids() -> list[str]:
    """Return the ids of the finished, rated games, in the order in which they ended."""
    rated = Game.objects.filter(status=Game.Status.FINISHED, rated=True)
    return list(rated.order_by("ended_at", "pk").values_list("pk", flat=True))
