"""Storing a record as a game."""

from dataclasses import dataclass
from typing import Any

from games.core.player_identity import get_or_create_player
from games.engine import Deal, Entry, RuleSet
from games.models import Player, Remark, Seat
from games.play.setup import create_game, start_game

from . import validation
from .replay import history_of


@dataclass(slots=True)
class ValidRecord:
    """A record that will store. It keeps no positions, so a whole file of them stays small."""

    rules: RuleSet
    deal: Deal
    entries: tuple[Entry, ...]
    sources: list[str]
    sitters: list[validation.Sitter]
    remarks: list[tuple[int, Remark]]
    options: dict[str, Any]


def validate(record: dict[str, Any]) -> ValidRecord:
    """Raises BadRecord."""
    history = history_of(record)
    options = validation.options(record)
    if not history.state.over:
        options["ended_at"] = None
    return ValidRecord(
        history.state.rules,
        Deal.from_data(record["deal"]),
        history.entries,
        validation.sources(record, history),
        validation.sitters(record, history),
        validation.remarks(record, history),
        options,
    )


def store(record: ValidRecord) -> str:
    """Returns the new game's id. Call it inside `writing()`."""
    seats = [_seat(sitter) for sitter in record.sitters]
    loaded = create_game(record.rules, seats, imported=True, remark_count=len(record.remarks), **record.options)
    for number, remark in record.remarks:
        remark.game, remark.seat = loaded.game, loaded.seats[number]
    Remark.objects.bulk_create(remark for _, remark in record.remarks)
    start_game(loaded, record.deal, record.entries, record.sources)
    return loaded.game.pk


def _seat(sitter: validation.Sitter) -> Seat:
    if sitter.bot:
        return Seat(bot=sitter.bot)
    if not sitter.address:
        return Seat(player=Player.objects.create(email=None, guest=sitter.guest, name=sitter.name))
    player = get_or_create_player(sitter.address, name=sitter.name, language=sitter.language, confirmed=True)
    return Seat(player=player, name="" if sitter.name == player.name else sitter.name, **sitter.seat_fields)
