"""Who stands where."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.models import Rating


def listed_ratings() -> QuerySet[Rating]:
    """The best first. An erased player's rating is kept, since their rivals' rest on it, but never listed."""
    return Rating.objects.filter(player__email__isnull=False).select_related("player").order_by("-value", "pk")


def rank_of(rating: Rating) -> int:
    """Counted from 1; equal ratings share a rank."""
    return listed_ratings().filter(value__gt=rating.value).count() + 1


def ranked(ratings: Sequence[Rating], start: int) -> list[tuple[int, Rating]]:
    """A run of `listed_ratings` with their ranks. Its first is number `start` of that list, counted from 1."""
    ranks = {ratings[0].value: rank_of(ratings[0])} if ratings else {}
    return [(ranks.setdefault(rating.value, number), rating) for number, rating in enumerate(ratings, start)]
