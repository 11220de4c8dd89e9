"""Converts a game to the API's response bodies, using only what the caller's seat may see, and reads its rules."""

from typing import Any

from games.core import links
from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.engine import CARDS, GEM_NAMES, NOBLES, BadSetup, RuleSet, View, legal_moves, spell
from games.models import Seat
from games.text.modules import words_for


def rule_set(given: str | dict[str, Any]) -> RuleSet:
    """Return the rules that a request names or spells out. Raises Declined."""
    try:
        return RuleSet.from_data(given)
    except BadSetup as error:
        raise Declined(str(error), code="invalid") from None


def game_summary(loaded: LoadedGame, seat: Seat | None) -> dict[str, Any]:
    """Return the fields of `schemas.Summary`, for a list of games. A host who does not play has no `seat`."""
    game = loaded.game
    return {
        "id": game.pk,
        "url": links.game(game.pk),
        "title": game.title,
        "status": game.status,
        "position": game.position,
        "seat": seat and seat.number,
        "accepted": seat is None or seat.accepted,
        "your_turn": seat is not None and game.mover == seat.number,
        "deadline": game.deadline,
        "players": [name if each.accepted else None for each, name in zip(loaded.seats, loaded.names, strict=True)],
        "points": game.points,
        "winners": [each.number for each in loaded.seats if each.place == 1],
    }


def game_detail(loaded: LoadedGame, seat: Seat | None) -> dict[str, Any]:
    """Return the fields of `schemas.Game`: the summary plus rules, history, view and legal moves."""
    fields = game_summary(loaded, seat) | {"rules": loaded.game.rules}
    if loaded.game.started_at is None:
        return fields | {"moves": [], "view": None, "legal_moves": []}
    view = loaded.history.view(seat.number if seat else None)
    return fields | {
        "moves": [spell(entry) for entry in loaded.history.entries],
        "view": _view(view),
        "legal_moves": [spell(move) for move in legal_moves(view)] if fields["your_turn"] else [],
    }


def _view(view: View) -> dict[str, Any]:
    return {
        "round": view.round,
        "last_round": view.last_round,
        "mover": None if view.over else view.mover,
        "bank": view.bank,
        "table": [_card(number) for number in view.table if number],
        "decks": [len(deck) for deck in view.decks],
        "nobles": [NOBLES[number]._asdict() for number in view.nobles],
        "hands": [hand._asdict() | {"reserved": list(map(_card, hand.reserved))} for hand in view.hands],
    } | ({view.rules.module: _objectives(view)} if view.rules.module else {})


def _objectives(view: View) -> list[dict[str, Any]]:
    """Return the fields of a `schemas.Objective` for each city or trading post."""
    return [
        {
            "number": number,
            "demand": demand._asdict(),
            "gives": words_for(view.rules).gives(number) or None,
            "met_by": [seat for seat in range(len(view.hands)) if number in view.met(seat)],
            "lacking": [demand.lack(hand)._asdict() for hand in view.hands],
        }
        for number, demand in view.objectives.items()
    ]


def _card(number: int) -> dict[str, Any]:
    """Return the fields of `schemas.Card`. A negative number stands for a face-down card of that level."""
    if number < 0:
        return {"number": None, "level": -number}
    return CARDS[number]._asdict() | {"bonus": GEM_NAMES[CARDS[number].bonus]}
