"""Imports a JSON record as a stored game: `validate` checks it, and `store` writes it to the database."""

from dataclasses import dataclass
from typing import Any

from games.core.player_identity import get_or_create_player
from games.engine import Deal, Entry, RuleSet
from games.models import Player, Remark, Seat
from games.play.game_start import create_game, start_game

from . import validation
from .replay import history_of


@dataclass(slots=True)
class ValidRecord:
    """Holds a checked record, ready to store. It keeps no positions, so a whole file of them stays small."""

    rules: RuleSet
    deal: Deal
    entries: tuple[Entry, ...]
    sources: list[str]
    seats: list[validation.ImportedSeat]
    remarks: list[tuple[int, Remark]]
    options: dict[str, Any]


def validate(record: dict[str, Any]) -> ValidRecord:
    """Replay a record and check all of its fields, without storing anything. Raises BadRecord."""
    history = history_of(record)
    options = validation.read_options(record)
    if not history.state.over:
        options["ended_at"] = None
    return ValidRecord(
        history.state.rules,
        Deal.from_data(record["deal"]),
        history.entries,
        validation.read_move_sources(record, history),
        validation.read_seats(record, history),
        validation.read_remarks(record, history),
        options,
    )


def store(record: ValidRecord) -> str:
    """Store the record as a new game, and return its id. Call it inside `atomic_write()`."""
    seats = [_build_seat(seat) for seat in record.seats]
    loaded = create_game(record.rules, seats, imported=True, remark_count=len(record.remarks), **record.options)
    for number, remark in record.remarks:
        remark.game, remark.seat = loaded.game, loaded.seats[number]
    Remark.objects.bulk_create(remark for _, remark in record.remarks)
    start_game(loaded, record.deal, record.entries, record.sources)
    return loaded.game.pk


def _build_seat(seat: validation.ImportedSeat) -> Seat:
    """Build an unsaved seat, creating its player if needed."""
    if seat.bot:
        return Seat(bot=seat.bot)
    if not seat.address:
        return Seat(player=Player.objects.create(email=None, guest=seat.guest, name=seat.name))
    player = get_or_create_player(seat.address, name=seat.name, language=seat.language, confirmed=True)
    return Seat(player=player, name="" if seat.name == player.name else seat.name, **seat.seat_fields)
