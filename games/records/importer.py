"""Imports JSON records as stored games: `validate` checks one, and `store_all` writes any number to the database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from games.core import bulk
from games.core.player_identity import default_name
from games.core.transactions import atomic_write
from games.engine import Deal
from games.engine.deal import drawn_seat
from games.models import FollowUp, Game, Player, Remark, Seat
from games.play import follow_ups
from games.play.imported_games import PreparedGame, store_games

from . import validation
from .bot_versions import read_bot_versions
from .replay import history_of


@dataclass(slots=True)
class ValidRecord:
    """Holds a checked record, ready to be stored once."""

    prepared: PreparedGame
    seats: list[validation.ImportedSeat]
    remarks: list[tuple[int, Remark]]


def validate(record: dict[str, Any]) -> ValidRecord:
    """Replay a record and check all of its fields, without storing anything. Raises BadRecord."""
    history = history_of(record)
    options = validation.read_options(record) | {"continued_at": validation.read_continued_at(record, history)}
    sources = validation.read_move_sources(record, history)
    seats = validation.read_seats(record, history)
    remarks = validation.read_remarks(record, history)
    deal = Deal.from_data(record["deal"])
    if options["salt"] and record.get("drawn_seat") == drawn_seat(deal.seal(options["salt"]), len(seats)):
        options["first_seat"] = Game.FirstSeat.DRAWN  # its seats are in the order of play already
    bot_versions = read_bot_versions(record, history.position)
    prepared = PreparedGame.of(history, deal, sources, bot_versions, remark_count=len(remarks), **options)
    return ValidRecord(prepared, seats, remarks)


def store(record: ValidRecord) -> str:
    """Store one record as a new game, and return its id."""
    return store_all([record])[0]


def store_all(records: Sequence[ValidRecord]) -> list[str]:
    """Store the records as new games, all or none, and return their ids. Workers then notify their players."""
    with atomic_write():
        players = _players_by_address(seat for record in records for seat in record.seats)
        seats = [[_build_seat(seat, players) for seat in record.seats] for record in records]
        seated = (seat.player for own in seats for seat in own)
        Player.objects.bulk_create((player for player in seated if player and not player.pk), bulk.BATCH_SIZE)
        store_games([record.prepared for record in records], seats)
        for record, own in zip(records, seats, strict=True):
            for number, remark in record.remarks:
                remark.game, remark.seat = record.prepared.game, own[number]
        Remark.objects.bulk_create((remark for record in records for _, remark in record.remarks), bulk.BATCH_SIZE)
        follow_ups.queue([own[0] for own in seats if own[0].game.running], FollowUp.Kind.IMPORT)
    return [record.prepared.game.pk for record in records]


def _players_by_address(seats: Iterable[validation.ImportedSeat]) -> dict[str | None, Player]:
    """Find or create the seats' players, and confirm them. An existing player keeps their own name and language."""
    first_seats: dict[str, validation.ImportedSeat] = {}
    for seat in seats:
        if seat.address:
            first_seats.setdefault(seat.address, seat)
    players: dict[str | None, Player] = {}
    for batch in bulk.batches(first_seats.items()):
        new = (Player(email=to, name=seat.name or default_name(to), language=seat.language) for to, seat in batch)
        Player.objects.bulk_create(new, ignore_conflicts=True)
        found = Player.objects.filter(email__in=[address for address, _seat in batch])
        found.filter(confirmed=False).update(confirmed=True)
        players |= {player.email: player for player in found.only("email", "name")}
    return players


def _build_seat(seat: validation.ImportedSeat, players: dict[str | None, Player]) -> Seat:
    """Build an unsaved seat. A guest or an erased player gets an unsaved player too."""
    if seat.bot:
        return Seat(bot=seat.bot)
    if not seat.address:
        return Seat(player=Player(email=None, guest=seat.guest, name=seat.name))
    player = players[seat.address]
    return Seat(player=player, name="" if seat.name == player.name else seat.name, **seat.seat_fields)
