"""Storing a record as a game."""

from dataclasses import dataclass
from typing import Any

from games.engine import Deal, Entry, RuleSet
from games.models import Player, Remark, Seat
from games.people import player_at
from games.play.starting import set_table, start

from . import fields
from .replaying import history_of


@dataclass(slots=True)
class Checked:
    """A record that will store. It keeps no positions, so a whole file of them stays small."""

    rules: RuleSet
    deal: Deal
    entries: tuple[Entry, ...]
    sources: list[str]
    sitters: list[fields.Sitter]
    remarks: list[tuple[int, Remark]]
    options: dict[str, Any]


def check(record: dict[str, Any]) -> Checked:
    """Raises BadRecord."""
    history = history_of(record)
    options = fields.options(record)
    if not history.state.over:
        options["ended_at"] = None
    return Checked(
        history.state.rules,
        Deal.from_data(record["deal"]),
        history.entries,
        fields.sources(record, history),
        fields.sitters(record, history),
        fields.remarks(record, history),
        options,
    )


def store(record: Checked) -> str:
    """Returns the new game's id. Call it inside `writing()`."""
    seats = [_seat(sitter) for sitter in record.sitters]
    table = set_table(record.rules, seats, imported=True, remark_count=len(record.remarks), **record.options)
    for number, remark in record.remarks:
        remark.game, remark.seat = table.game, table.seats[number]
    Remark.objects.bulk_create(remark for _, remark in record.remarks)
    start(table, record.deal, record.entries, record.sources)
    return table.game.pk


def _seat(sitter: fields.Sitter) -> Seat:
    if sitter.bot:
        return Seat(bot=sitter.bot)
    if not sitter.address:
        return Seat(player=Player.objects.create(email=None, guest=sitter.guest, name=sitter.name))
    player = player_at(sitter.address, name=sitter.name, language=sitter.language, confirmed=True)
    return Seat(player=player, name="" if sitter.name == player.name else sitter.name, **sitter.seat_fields)
