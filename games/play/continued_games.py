"""Starts a game that goes on from a position of another, with its moves copied and the unseen cards shuffled."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from games.core.loaded_game import LoadedGame
from games.core.transactions import atomic_write
from games.engine import Deal, History
from games.engine.redeal import redeal
from games.models import Game, Move, Seat

from .game_start import create_game, notify_of_start
from .turns import advance_turn, append_entries


def continue_game(history: History, deal: Deal, seats: Sequence[Seat], viewer: int, **options: Any) -> LoadedGame:
    """Start a game with these unsaved seats, from the end of `history` as seat `viewer` saw it.

    The game must not be over there. `options` are fields of `Game`.
    """
    new_deal, copied = redeal(history, deal, viewer, secrets.SystemRandom())
    with atomic_write():
        loaded = create_game(
            history.state.rules,
            seats,
            deal=new_deal.to_data(),
            salt=secrets.token_hex(16),
            status=Game.Status.RUNNING,
            started_at=timezone.now(),
            continued_at=copied.position,
            **options,
        )
        append_entries(loaded, copied.entries, [Move.Source.IMPORT] * copied.position)
        advance_turn(loaded, first=True)
        notify_of_start(loaded)
    return loaded
