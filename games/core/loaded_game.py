"""A stored game, loaded: its row, its seats and its history."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from django.db import connection, transaction

from games.engine import Deal, History, State
from games.models import Game, Move, Player, Seat
from games.text.names import seat_name

from . import fast_queries
from .transactions import atomic_write

_MAX_REMEMBERED = 200
_SEATS_OF_A_GAME = """
    games_seat JOIN games_game ON games_game.id = game_id LEFT JOIN games_player ON games_player.id = player_id
    WHERE game_id = %s ORDER BY number
"""


class StoredHistory(NamedTuple):
    history: History
    sources: tuple[str, ...]  # a `Move.Source` for each entry


@dataclass
class LoadedGame:
    game: Game
    seats: list[Seat]

    @cached_property
    def stored(self) -> StoredHistory:
        """Only for a game that has started."""
        return _played(self.game)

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
        return None if self.game.mover is None else self.seats[self.game.mover]

    @property
    def names(self) -> list[str]:
        """By seat, in the current language, and all different."""
        names = [seat_name(seat.name or (seat.player.name if seat.player else ""), seat.bot) for seat in self.seats]
        return [name if names.count(name) == 1 else f"{name} {at + 1}" for at, name in enumerate(names)]

    def seat(self, seat_id: int) -> Seat:
        return next(seat for seat in self.seats if seat.pk == seat_id)

    def active_humans(self) -> list[Seat]:
        """The seats of people, not bots, that are still in the game."""
        return [seat for seat in self.seats if seat.player and not self.state.hands[seat.number].out]


def load_game(game_id: str) -> LoadedGame:
    """For reading. Raises Game.DoesNotExist."""
    found = fast_queries.fetch((Seat, Player, Game), _SEATS_OF_A_GAME, game_id)
    game = found[0][2] if found else Game.objects.get(pk=game_id)
    for seat, player, _game in found:
        seat.game, seat.player = game, player
    return LoadedGame(game, [seat for seat, _player, _game in found])


@contextmanager
def lock_game(game_id: str) -> Iterator[LoadedGame]:
    """For writing: one transaction, in which nobody else can change this game."""
    with atomic_write():
        if connection.features.has_select_for_update:  # SQLite's transaction already locks everything
            fast_queries.fetch((Game,), "games_game WHERE id = %s FOR NO KEY UPDATE", game_id)
        yield load_game(game_id)


# A history only ever grows, so whatever was once committed stays true, in any process.
_remembered: OrderedDict[str, StoredHistory] = OrderedDict()
_remembering = threading.Lock()


def cache_history(game_id: str, played: StoredHistory) -> None:
    transaction.on_commit(partial(_keep, game_id, played))


def _keep(game_id: str, played: StoredHistory) -> None:
    with _remembering:
        _remembered[game_id] = played
        _remembered.move_to_end(game_id)
        if len(_remembered) > _MAX_REMEMBERED:
            _remembered.popitem(last=False)


def _played(game: Game) -> StoredHistory:
    known = _remembered.get(game.pk) or StoredHistory(
        History.begin(game.rule_set, game.size, Deal.from_data(game.deal)), ()
    )
    if known.history.position >= game.position:
        return StoredHistory(known.history.until(game.position), known.sources[: game.position])
    moves = Move.objects.filter(game=game, position__gte=known.history.position, position__lt=game.position)
    stored = list(moves.order_by("position").values_list("text", "source"))
    played = StoredHistory(
        known.history.replay(text for text, _ in stored), (*known.sources, *(source for _, source in stored))
    )
    cache_history(game.pk, played)
    return played
