"""A club's own rating table, worked out from its finished games when it is asked for."""

from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet

from games.models import Club, Game, Member, Player, Rating, Seat
from games.ratings.skill import apply_result, initial_rating


class ClubRating(NamedTuple):
    rank: int  # equal ratings share one
    player: Player
    value: int
    games: int
    wins: int


def club_games(club_id: str) -> QuerySet[Game]:
    return Game.objects.filter(pairing__round__tournament__club=club_id)


def rating_table(club: Club) -> list[ClubRating]:
    """Return the members who have finished a game, best first. Games against former members count too."""
    seen = _finished(club.pk).aggregate(count=Count("pk"), latest=Max("ended_at"))
    ratings = _ratings(club.pk, seen["count"], seen["latest"])
    members = Player.objects.filter(memberships__club=club, memberships__state=Member.State.ACTIVE, email__isnull=False)
    rated = [(ratings[player.pk], player) for player in members if player.pk in ratings]
    rated.sort(key=lambda each: (-each[0].value, each[1].pk))
    ranks: dict[int, int] = {}
    return [
        ClubRating(ranks.setdefault(rating.value, number), player, rating.value, rating.games, rating.wins)
        for number, (rating, player) in enumerate(rated, 1)
    ]


def _finished(club_id: str) -> QuerySet[Game]:
    return club_games(club_id).filter(status=Game.Status.FINISHED)


@lru_cache(maxsize=32)
def _ratings(club_id: str, count: int, latest: datetime | None) -> dict[int, Rating]:
    """`count` and `latest` only key the cache: they change when a game ends."""
    seats = Seat.objects.filter(game__in=_finished(club_id)).order_by("game__ended_at", "game_id", "number")
    rows = seats.values_list("game_id", "game__ended_at", "player_id", "place")
    ratings: dict[int, Rating] = {}
    for (game_id, ended_at), group in groupby(rows, lambda row: row[:2]):
        results = list(group)
        if all(player is not None and place is not None for *_game, player, place in results):
            players = [ratings.get(row[2]) or ratings.setdefault(row[2], initial_rating(row[2])) for row in results]
            apply_result(Game(pk=game_id, ended_at=ended_at), players, [row[3] or 0 for row in results])
    return ratings
