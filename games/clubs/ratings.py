"""A club's own rating table, worked out from its finished games when it is asked for."""

from copy import copy
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Club, Game, Member, Rating, Seat
from games.ratings.skill import apply_result, initial_rating


class ClubRating(NamedTuple):
    rank: int  # equal ratings share one
    player_id: int
    name: str
    value: int
    games: int
    wins: int


class _Rated(NamedTuple):
    ratings: dict[int, Rating]  # by player
    games: int  # how many were looked at
    until: datetime | None  # when the last of them ended


_NOTHING_RATED = _Rated({}, 0, None)


def club_games(club_id: str) -> QuerySet[Game]:
    return Game.objects.filter(pairing__round__tournament__club=club_id)


def rating_table(club: Club) -> list[ClubRating]:
    """Return the members who have finished a rated game, best first. Games against former members count too."""
    ratings = _current(club.pk).ratings
    members = club.members.filter(state=Member.State.ACTIVE, player__email__isnull=False)
    rated = [(ratings[pk], name) for pk, name in members.values_list("player", "player__name") if pk in ratings]
    rated.sort(key=lambda each: (-each[0].value, each[0].pk))
    ranks: dict[int, int] = {}
    return [
        ClubRating(ranks.setdefault(rating.value, number), rating.pk, name, rating.value, rating.games, rating.wins)
        for number, (rating, name) in enumerate(rated, 1)
    ]


def _current(club_id: str) -> _Rated:
    """Rate only the games that have ended since the last call, unless an earlier one has appeared or gone."""
    finished, cached = club_games(club_id).filter(status=Game.Status.FINISHED, rated=True), _cache_for(club_id)
    known = cached[0]
    if known.until and finished.filter(ended_at__lte=known.until).count() == known.games:
        cached[0] = current = _with_games(known, finished.filter(ended_at__gt=known.until))
    else:
        cached[0] = current = _with_games(_NOTHING_RATED, finished)
    return current


@lru_cache(maxsize=32)
def _cache_for(club_id: str) -> list[_Rated]:
    """Return a list of one, whose item is replaced and never changed, since threads share it."""
    return [_NOTHING_RATED]


def _with_games(known: _Rated, games: QuerySet[Game]) -> _Rated:
    seats = Seat.objects.filter(game__in=games).order_by("game__ended_at", "game_id", "number")
    rows = seats.values_list("game_id", "game__ended_at", "player_id", "place")
    ratings, count, until = dict(known.ratings), known.games, known.until
    for (game_id, ended_at), group in groupby(rows, lambda row: row[:2]):
        results = [(player, place) for *_game, player, place in group]
        placed = {player: place for player, place in results if player and place}
        count, until = count + 1, ended_at
        if len(placed) == len(results):
            ratings |= {pk: copy(ratings[pk]) if pk in ratings else initial_rating(pk) for pk in placed}
            apply_result(Game(pk=game_id, ended_at=ended_at), [ratings[pk] for pk in placed], list(placed.values()))
    return _Rated(ratings, count, until)
