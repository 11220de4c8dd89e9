"""Stores games that come with a history. Any number take a few statements, so one short transaction holds them all."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from django.utils import timezone

from games.core import bulk
from games.core.loaded_game import LoadedGame
from games.engine import Deal, History, spell
from games.models import Game, Move, Seat
from games.notices import kinds, outbox

from .game_start import notify_of_start
from .results import places
from .turns import advance_turn


@dataclass(slots=True)
class PreparedGame:
    """A game's unsaved rows. It keeps no positions, so a whole file of them stays small."""

    game: Game
    moves: list[tuple[Any, ...]]
    places: list[int | None]

    @classmethod
    def of(
        cls,
        history: History,
        deal: Deal,
        sources: Sequence[str],
        bot_versions: Mapping[int, str] | None = None,
        **options: Any,
    ) -> Self:
        """Prepare a game whose history the engine has checked. `options` are fields of `Game`."""
        state, now = history.state, timezone.now()
        game = Game(rules=state.rules.to_data(), size=len(state.hands), deal=deal.to_data(), imported=True, **options)
        game.salt, game.started_at = game.salt or secrets.token_hex(16), game.started_at or now
        game.position, game.points = history.position, list(state.points)
        if state.over:
            game.status, game.ended_at = Game.Status.FINISHED, game.ended_at or now
        else:
            game.status, game.ended_at, game.mover = Game.Status.RUNNING, None, state.mover
        versions = bot_versions or {}
        moves = [
            bulk.prepare(
                Move(
                    game_id=game.pk,
                    position=position,
                    text=spell(entry),
                    source=source,
                    bot_version=versions.get(position),
                    at=now,
                )
            )
            for position, (entry, source) in enumerate(zip(history.entries, sources, strict=True))
        ]
        return cls(game, moves, places(state))


def store_games(games: Sequence[PreparedGame], seats: Sequence[Sequence[Seat]]) -> None:
    """Store the games, each with its unsaved seats. `go_on` must follow for each one that is running."""
    for prepared, own_seats in zip(games, seats, strict=True):
        for number, (seat, place) in enumerate(zip(own_seats, prepared.places, strict=True)):
            seat.game, seat.number, seat.place = prepared.game, number, place
            seat.plan = seat.plan if prepared.game.running else []
    Game.objects.bulk_create((prepared.game for prepared in games), bulk.BATCH_SIZE)
    Seat.objects.bulk_create((seat for own_seats in seats for seat in own_seats), bulk.BATCH_SIZE)
    bulk.insert_prepared(Move, (move for prepared in games for move in prepared.moves))


def go_on(loaded: LoadedGame) -> None:
    """Begin an imported game's turn and notify its players. Someone may have acted in it since it was stored."""
    game, mover = loaded.game, loaded.mover
    if mover and not outbox.has_notice(mover, kinds.Turn, position=game.position):
        advance_turn(loaded, first=True)
    notify_of_start(loaded)
