"""Rating a game as it ends."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from games.core.loaded_game import LoadedGame
from games.models import Game, Rating, RatingChange

from .skill import apply_result, initial_rating

_INSTANT = timedelta(microseconds=1)


class Result(NamedTuple):
    game: Game
    players: list[int]  # by seat
    places: list[int]


def result_of(loaded: LoadedGame, places: Sequence[int | None]) -> Result | None:
    """None for a game that does not count: unrated, imported, closed, or with a bot or a guest at the table."""
    people = [seat.player.pk for seat in loaded.seats if seat.player and not seat.player.guest]
    placed = [place for place in places if place is not None]
    counts = loaded.game.rated and not loaded.game.imported and len(people) == len(placed) == len(loaded.seats)
    return Result(loaded.game, people, placed) if counts else None


def rate_game(loaded: LoadedGame) -> None:
    """Count a game that has just ended, in the transaction that ended it."""
    result = result_of(loaded, [seat.place for seat in loaded.seats])
    if result is None:
        return
    ratings = _locked_ratings(result.players)
    _end_after_earlier_games(loaded.game, ratings)
    RatingChange.objects.bulk_create(apply_result(loaded.game, ratings, result.places))
    Rating.objects.bulk_update(ratings, ["mu", "sigma", "value", "games", "wins", "at"])


def _locked_ratings(players: Sequence[int]) -> list[Rating]:
    """Made and locked in the order of their ids, so that two games that end together cannot deadlock."""
    Rating.objects.bulk_create(map(initial_rating, sorted(players)), ignore_conflicts=True)
    rows = {rating.pk: rating for rating in Rating.objects.filter(pk__in=players).order_by("pk").select_for_update()}
    return [rows[player] for player in players]


def _end_after_earlier_games(game: Game, ratings: Sequence[Rating]) -> None:
    """A rebuild goes by `ended_at`, so that must agree with the order in which the locks were won."""
    latest = max((rating.at for rating in ratings if rating.at), default=None)
    if latest and game.ended_at and game.ended_at <= latest:
        game.ended_at = latest + _INSTANT
        game.save(update_fields=["ended_at"])
