"""Loads a game with its seats and history from the database, and caches replayed histories in the process."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q

from games.engine import Deal, History, State
from games.engine.events import event
from games.models import Game, Move, Player, Seat
from games.text import digits
from games.text.continued_games import goes_on_sentence
from games.text.events import in_short
from games.text.modules import words_for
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
        return [name if names.count(name) == 1 else f"{name} {digits(at + 1)}" for at, name in enumerate(names)]

    def seat(self, seat_id: int) -> Seat:
        return next(seat for seat in self.seats if seat.pk == seat_id)

    def by_stand_in(self, number: int) -> bool:
        """Return whether the stand-in played the entry with this number, counted from 1."""
        return self.sources[number - 1] == Move.Source.STAND_IN

    def is_copied(self, number: int) -> bool:
        """Return whether the entry with this number was copied from the game that this one goes on from."""
        return number <= (self.game.continued_at or 0)

    def last_move_of(self, seat: int) -> int | None:
        """Return the number of the seat's latest move that was neither undone nor copied, or None."""
        number = self.history.last_move_of(seat)
        return None if number is None or self.is_copied(number) else number

    @property
    def module_title(self) -> str:
        """The name of the game's module, for a list of games. It is empty for a base game."""
        rules = self.game.rule_set
        return words_for(rules).title() if rules.module else ""

    def last_move(self, viewer: int | None) -> str:
        """Return the latest entry in short, as a seat or a spectator may see it, or "" if there is no entry."""
        last = self.history.position
        if last == self.game.continued_at:
            return goes_on_sentence(self.game.guided)
        return in_short(event(self.history, last, viewer), self.names, self.by_stand_in(last)) if last else ""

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


def load_histories(games: Sequence[LoadedGame]) -> None:
    """Load the histories of a page of started games in one query, or in none if all are cached."""
    cached = {loaded.game.pk: _cached_history(loaded.game) for loaded in games}
    missing = Q(pk__in=[])
    for loaded in games:
        missing |= _entries_after(loaded.game, cached[loaded.game.pk]) or Q()
    rows: dict[str, list[tuple[str, str]]] = {game_id: [] for game_id in cached}
    moves = Move.objects.filter(missing).order_by("position")
    for game_id, text, source in moves.values_list("game_id", "text", "source"):
        rows[game_id].append((text, source))
    for loaded in games:
        loaded.stored = _extend(loaded.game, cached[loaded.game.pk], rows[loaded.game.pk])


def _load_history(game: Game) -> StoredHistory:
    """Return the history up to `game.position`, replaying only the entries that are not cached."""
    cached = _cached_history(game)
    missing = _entries_after(game, cached)
    rows = list(Move.objects.filter(missing).order_by("position").values_list("text", "source")) if missing else []
    return _extend(game, cached, rows)


def _cached_history(game: Game) -> StoredHistory:
    return _history_cache.get(game.pk) or StoredHistory(
        History.begin(game.rule_set, game.size, Deal.from_data(game.deal)), ()
    )


def _entries_after(game: Game, cached: StoredHistory) -> Q | None:
    known = cached.history.position
    return Q(game=game, position__gte=known, position__lt=game.position) if known < game.position else None


def _extend(game: Game, cached: StoredHistory, rows: list[tuple[str, str]]) -> StoredHistory:
    if not rows:
        return StoredHistory(cached.history.until(game.position), cached.sources[: game.position])
    stored = StoredHistory(
        cached.history.replay(text for text, _ in rows), (*cached.sources, *(source for _, source in rows))
    )
    cache_history(game.pk, stored)
    return stored
