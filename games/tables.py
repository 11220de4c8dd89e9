"""A stored game, loaded: its row, its seats and its history."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from django.db import connection, transaction

from games import rows
from games.engine import Deal, History, State
from games.models import Game, Move, Player, Seat
from games.transactions import writing
from games.wording.names import seat_name

_MOST_REMEMBERED = 200
_SEATS_OF_A_GAME = """
    games_seat JOIN games_game ON games_game.id = game_id LEFT JOIN games_player ON games_player.id = player_id
    WHERE game_id = %s ORDER BY number
"""


class Played(NamedTuple):
    history: History
    sources: tuple[str, ...]  # a `Move.Source` for each entry


@dataclass
class Table:
    game: Game
    seats: list[Seat]

    @cached_property
    def played(self) -> Played:
        """Only for a game that has started."""
        return _played(self.game)

    @property
    def history(self) -> History:
        return self.played.history

    @property
    def state(self) -> State:
        return self.played.history.state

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

    def people(self) -> list[Seat]:
        """The seats of people, not bots, that are still in the game."""
        return [seat for seat in self.seats if seat.player and not self.state.hands[seat.number].out]


def table_of(game_id: str) -> Table:
    """For reading. Raises Game.DoesNotExist."""
    found = rows.fetch((Seat, Player, Game), _SEATS_OF_A_GAME, game_id)
    game = found[0][2] if found else Game.objects.get(pk=game_id)
    for seat, player, _game in found:
        seat.game, seat.player = game, player
    return Table(game, [seat for seat, _player, _game in found])


@contextmanager
def locked(game_id: str) -> Iterator[Table]:
    """For writing: one transaction, in which nobody else can change this game."""
    with writing():
        if connection.features.has_select_for_update:  # SQLite's transaction already locks everything
            rows.fetch((Game,), "games_game WHERE id = %s FOR NO KEY UPDATE", game_id)
        yield table_of(game_id)


# A history only ever grows, so whatever was once committed stays true, in any process.
_remembered: OrderedDict[str, Played] = OrderedDict()
_remembering = threading.Lock()


def remember(game_id: str, played: Played) -> None:
    transaction.on_commit(partial(_keep, game_id, played))


def _keep(game_id: str, played: Played) -> None:
    with _remembering:
        _remembered[game_id] = played
        _remembered.move_to_end(game_id)
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.popitem(last=False)


def _played(game: Game) -> Played:
    known = _remembered.get(game.pk) or Played(History.begin(game.rule_set, game.size, Deal.from_data(game.deal)), ())
    if known.history.position >= game.position:
        return Played(known.history.until(game.position), known.sources[: game.position])
    moves = Move.objects.filter(game=game, position__gte=known.history.position, position__lt=game.position)
    stored = list(moves.order_by("position").values_list("text", "source"))
    played = Played(
        known.history.replay(text for text, _ in stored), (*known.sources, *(source for _, source in stored))
    )
    remember(game.pk, played)
    return played
