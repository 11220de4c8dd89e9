"""Row locks on players, games and clubs.

To avoid deadlocks on PostgreSQL, a transaction takes them in one order: players, then games, then clubs, each by id.
So one that changes a player, or more than one game, begins with `lock_players`. SQLite needs no row locks, because a
write transaction locks the whole database.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import F

from games.models import Club, Game, Player, Seat
from games.text import _

from . import fast_queries
from .declined import Declined
from .loaded_game import LoadedGame, load_game
from .transactions import atomic_write


@contextmanager
def lock_game(game_id: str) -> Iterator[LoadedGame]:
    """Open a transaction in which nobody else can change this game, and load the game."""
    with atomic_write():
        if connection.features.has_select_for_update:
            fast_queries.lock_game_row(game_id)
        yield load_game(game_id)


@contextmanager
def lock_players(*players: Player, also_game: str = "") -> Iterator[None]:
    """Open a transaction that locks these players, then their open and running games and `also_game`."""
    with atomic_write():
        if connection.features.has_select_for_update:
            ids = [player.pk for player in players]
            list(Player.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True).values_list("pk"))
            seats = Seat.objects.filter(player__in=ids, game__status__in=[Game.Status.OPEN, Game.Status.RUNNING])
            games = Game.objects.filter(pk__in=[also_game, *seats.values_list("game_id", flat=True)])
            # A finished game goes first, because `rematch` locks it before the game that follows it.
            games = games.order_by(F("ended_at").asc(nulls_last=True), "pk")
            list(games.select_for_update(no_key=True).values_list("pk"))
        yield


@contextmanager
def lock_account(player: Player, *others: Player) -> Iterator[None]:
    """Like `lock_players`, and reload `player`. Raises Declined if they were signed out or erased since loading."""
    with lock_players(player, *others):
        try:
            player.refresh_from_db(from_queryset=Player.objects.filter(key=player.key))
        except Player.DoesNotExist:
            raise Declined(_("You have been signed out meanwhile, so nothing has changed.")) from None
        yield


@contextmanager
def lock_club(club_id: str) -> Iterator[Club]:
    """Open a transaction in which nobody else can change this club, its members or its tournaments."""
    with atomic_write():
        yield Club.objects.select_for_update(no_key=True).get(pk=club_id)
