"""A stored game, loaded: its row, its seats and its history."""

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

_MAX_REMEMBERED = 200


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
    """Load a game for reading; to change it, use `locks.lock_game`. Raises Game.DoesNotExist."""
    return LoadedGame(*fast_queries.game_with_seats(game_id))


def games_waiting_for(player: Player) -> list[str]:
    """Return the ids, in order, of the games in which it is this player's turn."""
    seats = Seat.objects.filter(player=player, number=F("game__mover")).order_by("game_id")
    return list(seats.values_list("game_id", flat=True))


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
