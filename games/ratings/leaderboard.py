"""Queries for the leaderboard: ratings in order, with their ranks."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.models import Rating


def listed_ratings() -> QuerySet[Rating]:
    """Return the leaderboard's ratings, best first.

    An erased player's rating stays stored, since their opponents' ratings depend on it, but is never listed.
    """
    return Rating.objects.filter(player__email__isnull=False).select_related("player").order_by("-value", "pk")


def rank_of(rating: Rating) -> int:
    """Return a rating's rank, counted from 1. Equal ratings share a rank."""
    return listed_ratings().filter(value__gt=rating.value).count() + 1


def ranked(ratings: Sequence[Rating], start: int) -> list[tuple[int, Rating]]:
    """Pair each rating in a slice of `listed_ratings` with its rank.

    The slice begins at row `start`, counted from 1.
    """
    ranks = {ratings[0].value: rank_of(ratings[0])} if ratings else {}
    return [(ranks.setdefault(rating.value, number), rating) for number, rating in enumerate(ratings, start)]
