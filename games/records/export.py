"""Exports a stored game as a JSON record, either public or with every secret."""

from typing import Any

from games.core.loaded_game import LoadedGame
from games.engine import Deal, spell, winners
from games.engine.deal import drawn_seat
from games.models import Game, Move, Seat

from .bot_versions import bot_version_fields

BASE_FORMAT = 1
FORMAT = 2  # the newest. Only a game with a module has it, so that a release without modules refuses just those.
# The keys of a record that list move numbers, and the source that each stands for.
MOVE_SOURCE_KEYS = {"stand_in_moves": Move.Source.STAND_IN, "planned_moves": Move.Source.PLAN}


def public_record(loaded: LoadedGame) -> dict[str, Any]:
    """Return the record that a spectator may see: no address, chat or plan, and the deal only after the game."""
    game, state = loaded.game, loaded.state
    deal = Deal.from_data(game.deal)
    seal = deal.seal(game.salt)
    record = {
        "format": FORMAT if game.rule_set.module else BASE_FORMAT,
        "rules": game.rules if game.rule_set.name == "custom" else game.rule_set.name,
        "players": game.size,
        "seats": [_public_seat_fields(seat) for seat in loaded.seats],
        "moves": [spell(entry) for entry in loaded.history.entries],
        "stand_in_moves": _move_numbers(loaded, Move.Source.STAND_IN),
        "points": list(state.points),
        "winners": list(winners(state)),
        "seal": seal,
    } | ({"title": game.title} if game.title else {})
    if deal.cities:
        record["cities"] = list(deal.cities)  # they lie face up from the start
    if game.first_seat == Game.FirstSeat.DRAWN:
        record["drawn_seat"] = drawn_seat(seal, game.size)
    if game.continued_at is not None:
        record["continued_at"] = game.continued_at
    return record | {"deal": game.deal, "salt": game.salt} if state.over else record


def full_record(loaded: LoadedGame) -> dict[str, Any]:
    """Return the record with every secret, for the operator. `importer` reads it back."""
    game = loaded.game
    remarks = game.remarks.order_by("number").values_list("seat__number", "position", "kind", "text", "at")
    record = public_record(loaded) | bot_version_fields(game)
    return record | {
        "deal": game.deal,
        "salt": game.salt,
        "seats": [_public_seat_fields(seat) | _private_seat_fields(seat) for seat in loaded.seats],
        "planned_moves": _move_numbers(loaded, Move.Source.PLAN),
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


def _move_numbers(loaded: LoadedGame, source: str) -> list[int]:
    return [number for number, each in enumerate(loaded.sources, 1) if each == source]


def _public_seat_fields(seat: Seat) -> dict[str, Any]:
    if seat.player is None:
        return {"bot": seat.bot}
    if seat.player.guest:
        return {"guest": True, "name": seat.player.name}
    return {"erased": True} if seat.player.erased else {"name": seat.name or seat.player.name}


def _private_seat_fields(seat: Seat) -> dict[str, Any]:
    if seat.player is None or seat.player.email is None:
        return {}
    optional = {"plan": seat.plan, "timeouts": seat.timeouts, "stand_in": seat.stand_in}
    return {"email": seat.player.email, "language": seat.player.language} | {
        key: value for key, value in optional.items() if value
    }
