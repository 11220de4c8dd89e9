"""A stored game as a record."""

from typing import Any

from games.core.loaded_game import LoadedGame
from games.engine import Deal, spell, winners
from games.models import Move, Seat

FORMAT = 1
MARKED = {"stand_in_moves": Move.Source.STAND_IN, "planned_moves": Move.Source.PLAN}


def public_record(loaded: LoadedGame) -> dict[str, Any]:
    """As a spectator may see it: no address, chat or plan, and the deal only once the game is over."""
    game, state = loaded.game, loaded.state
    record = {
        "format": FORMAT,
        "rules": game.rules if game.rule_set.name == "custom" else game.rule_set.name,
        "players": game.size,
        "seats": [_named(seat) for seat in loaded.seats],
        "moves": [spell(entry) for entry in loaded.history.entries],
        "stand_in_moves": _numbers(loaded, Move.Source.STAND_IN),
        "points": list(state.points),
        "winners": list(winners(state)),
        "seal": Deal.from_data(game.deal).seal(game.salt),
    }
    return record | {"deal": game.deal, "salt": game.salt} if state.over else record


def full_record(loaded: LoadedGame) -> dict[str, Any]:
    """With every secret, for the operator. `importing` reads it back."""
    game = loaded.game
    remarks = game.remarks.order_by("number").values_list("seat__number", "position", "kind", "text", "at")
    return public_record(loaded) | {
        "deal": game.deal,
        "salt": game.salt,
        "seats": [_named(seat) | _private(seat) for seat in loaded.seats],
        "planned_moves": _numbers(loaded, Move.Source.PLAN),
        "seconds_per_move": game.seconds_per_move,
        "skip_weekends": game.skip_weekends,
        "on_timeout": game.on_timeout,
        "public": game.public,
        "hints": game.hints,
        "started_at": game.started_at and game.started_at.isoformat(),
        "ended_at": game.ended_at and game.ended_at.isoformat(),
        "chat": [
            {"seat": seat, "position": position, "kind": kind, "text": text, "at": at.isoformat()}
            for seat, position, kind, text, at in remarks
        ],
    }


def _numbers(loaded: LoadedGame, source: str) -> list[int]:
    return [number for number, each in enumerate(loaded.sources, 1) if each == source]


def _named(seat: Seat) -> dict[str, Any]:
    if seat.player is None:
        return {"bot": seat.bot}
    if seat.player.guest:
        return {"guest": True, "name": seat.player.name}
    return {"erased": True} if seat.player.erased else {"name": seat.name or seat.player.name}


def _private(seat: Seat) -> dict[str, Any]:
    if seat.player is None or seat.player.email is None:
        return {}
    unusual = {"plan": seat.plan, "timeouts": seat.timeouts, "stand_in": seat.stand_in}
    return {"email": seat.player.email, "language": seat.player.language} | {k: v for k, v in unusual.items() if v}
