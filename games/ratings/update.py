"""Updates the players' stored ratings when a game ends."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from games.core.loaded_game import LoadedGame
from games.models import Game, Rating, RatingChange

from .skill import apply_result, initial_rating

_ONE_MICROSECOND = timedelta(microseconds=1)


class Result(NamedTuple):
    """Holds the players' ids and final places in a game that counts for ratings."""

    game: Game
    players: list[int]  # by seat
    places: list[int]


def result_of(loaded: LoadedGame, places: Sequence[int | None]) -> Result | None:
    """Return the result to rate, or None if the game is unrated, imported or closed, or has a bot or a guest."""
    people = [seat.player.pk for seat in loaded.seats if seat.player and not seat.player.guest]
    placed = [place for place in places if place is not None]
    counts = loaded.game.rated and not loaded.game.imported and len(people) == len(placed) == len(loaded.seats)
    return Result(loaded.game, people, placed) if counts else None


def rate_game(loaded: LoadedGame) -> None:
    """Update and save the ratings for a game that has just ended. Call it in the transaction that ended the game."""
    result = result_of(loaded, [seat.place for seat in loaded.seats])
    if result is None:
        return
    ratings = _lock_ratings(result.players)
    _end_after_earlier_games(loaded.game, ratings)
    RatingChange.objects.bulk_create(apply_result(loaded.game, ratings, result.places))
    Rating.objects.bulk_update(ratings, ["mu", "sigma", "value", "games", "wins", "at"])


def _lock_ratings(players: Sequence[int]) -> list[Rating]:
    """Create any missing ratings and lock them all, in id order so that two games ending at once cannot deadlock."""
    Rating.objects.bulk_create(map(initial_rating, sorted(players)), ignore_conflicts=True)
    rows = {rating.pk: rating for rating in Rating.objects.filter(pk__in=players).order_by("pk").select_for_update()}
    return [rows[player] for player in players]


def _end_after_earlier_games(game: Game, ratings: Sequence[Rating]) -> None:
    """Move `ended_at` past the players' previous rated games, if it is not already later.

    A rebuild takes games in `ended_at` order, which must match the order in which they got the rating locks.
    """
    latest = max((rating.at for rating in ratings if rating.at), default=None)
    if latest and game.ended_at and game.ended_at <= latest:
        game.ended_at = latest + _ONE_MICROSECOND
        game.save(update_fields=["ended_at"])
