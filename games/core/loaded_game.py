"""Loads a game with its seats and history from the database, and caches replayed histories in the process."""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from games.engine import Deal, History, State
from games.models import Game, Move, Player, Seat
from games.text.seat_names import seat_name

from . import fast_queries

_MAX_CACHED_HISTORIES = 200


class StoredHistory(NamedTuple):
    """A game's history, with where each entry came from."""

    history: History
    sources: tuple[str, ...]  # a `Move.Source` for each entry


@dataclass
class LoadedGame:
    """A game's row and its seats in order. The history is loaded on first use."""

    game: Game
    seats: list[Seat]

    @cached_property
    def stored(self) -> StoredHistory:
        """The history and its sources. Only a game that has started has them."""
        return _load_history(self.game)

    @property
    def history(self) -> History:
        return self.stored.history

    @property
    def sources(self) -> tuple[str, ...]:
        return self.stored.sources

    @property
    def state(self) -> State:
        return self.stored.history.state

    @property
    def mover(self) -> Seat | None:
        """The seat whose turn it is, or None unless the game is running."""
        return None if self.game.mover is None else self.seats[self.game.mover]

    @property
    def names(self) -> list[str]:
        """Each seat's name in the active language. Equal names get their seat's number added."""
        names = [seat_name(seat.name or (seat.player.name if seat.player else ""), seat.bot) for seat in self.seats]
        return [name if names.count(name) == 1 else f"{name} {at + 1}" for at, name in enumerate(names)]

    def seat(self, seat_id: int) -> Seat:
        return next(seat for seat in self.seats if seat.pk == seat_id)

    def active_humans(self) -> list[Seat]:
        """Return the seats of people, not bots, who are still in the game."""
        return [seat for seat in self.seats if seat.player and not self.state.hands[seat.number].out]


def load_game(game_id: str) -> LoadedGame:
    """Load a game for reading; to change it, use `locks.lock_game`. Raises Game.DoesNotExist."""
    return LoadedGame(*fast_queries.game_with_seats(game_id))


def games_waiting_for(player: Player) -> list[str]:
    """Return the ids, in order, of the games in which it is this player's turn."""
    seats = Seat.objects.filter(player=player, number=F("game__mover")).order_by("game_id")
    return list(seats.values_list("game_id", flat=True))


# The history cache, by game id. A history is append-only, so no process can make a committed entry stale.
_history_cache: OrderedDict[str, StoredHistory] = OrderedDict()
_cache_lock = threading.Lock()


def cache_history(game_id: str, stored: StoredHistory) -> None:
    """Cache a history once the current transaction commits, so that a rollback caches nothing."""
    transaction.on_commit(partial(_add_to_cache, game_id, stored))


def _add_to_cache(game_id: str, stored: StoredHistory) -> None:
    with _cache_lock:
        _history_cache[game_id] = stored
        _history_cache.move_to_end(game_id)
        if len(_history_cache) > _MAX_CACHED_HISTORIES:
            _history_cache.popitem(last=False)


def _load_history(game: Game) -> StoredHistory:
    """Return the history up to `game.position`, replaying only the entries that are not cached."""
    cached = _history_cache.get(game.pk) or StoredHistory(
        History.begin(game.rule_set, game.size, Deal.from_data(game.deal)), ()
    )
    if cached.history.position >= game.position:
        return StoredHistory(cached.history.until(game.position), cached.sources[: game.position])
    moves = Move.objects.filter(game=game, position__gte=cached.history.position, position__lt=game.position)
    rows = list(moves.order_by("position").values_list("text", "source"))
    stored = StoredHistory(
        cached.history.replay(text for text, _ in rows), (*cached.sources, *(source for _, source in rows))
    )
    cache_history(game.pk, stored)
    return stored
