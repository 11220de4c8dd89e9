"""A table in the API's shapes, made from the seat's view alone."""

from typing import Any

from games.core import links
from games.core.loaded_game import LoadedGame
from games.engine import CARDS, GEM_NAMES, NOBLES, View, legal_moves, spell, winners
from games.models import Seat


def summary(loaded: LoadedGame, seat: Seat) -> dict[str, Any]:
    game = loaded.game
    return {
        "id": game.pk,
        "url": links.game(game.pk),
        "status": game.status,
        "position": game.position,
        "seat": seat.number,
        "accepted": seat.accepted,
        "your_turn": game.mover == seat.number,
        "deadline": game.deadline,
        "players": [name if each.accepted else None for each, name in zip(loaded.seats, loaded.names, strict=True)],
        "points": game.points,
    }


def whole(loaded: LoadedGame, seat: Seat) -> dict[str, Any]:
    about = summary(loaded, seat) | {"rules": loaded.game.rules}
    if loaded.game.started_at is None:
        return about | {"moves": [], "winners": [], "view": None, "legal_moves": []}
    seen = loaded.history.view(seat.number)
    return about | {
        "moves": [spell(entry) for entry in loaded.history.entries],
        "winners": winners(seen),
        "view": _view(seen),
        "legal_moves": [spell(move) for move in legal_moves(seen)] if about["your_turn"] else [],
    }


def _view(seen: View) -> dict[str, Any]:
    return {
        "round": seen.round,
        "last_round": seen.last_round,
        "mover": None if seen.over else seen.mover,
        "bank": seen.bank,
        "table": [_card(number) for number in seen.table if number],
        "decks": [len(deck) for deck in seen.decks],
        "nobles": [NOBLES[number]._asdict() for number in seen.nobles],
        "hands": [hand._asdict() | {"reserved": list(map(_card, hand.reserved))} for hand in seen.hands],
    }


def _card(number: int) -> dict[str, Any]:
    if number < 0:
        return {"number": None, "level": -number}
    return CARDS[number]._asdict() | {"bonus": GEM_NAMES[CARDS[number].bonus]}
