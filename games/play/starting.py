"""Making a game, and dealing it."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from games import notices
from games.engine import Deal, Entry, RuleSet
from games.models import Game, Player, Seat
from games.tables import Table
from games.transactions import writing

from .turns import hand_on
from .writer import write

SHORTEST_CLOCK = 1  # seconds
LONGEST_CLOCK = 365 * 86400


def new_game(rules: RuleSet, players: Sequence[Player | str], **options: Any) -> Table:
    """Seat these players, and bots by their level, and start at once. `options` are fields of `Game`."""
    with writing():
        table = set_table(rules, [seat_for(player) for player in players], **options)
        start(table)
    return table


def seat_for(player: Player | str, **fields: Any) -> Seat:
    return Seat(bot=player, **fields) if isinstance(player, str) else Seat(player=player, **fields)


def set_table(rules: RuleSet, seats: Sequence[Seat], **options: Any) -> Table:
    """An open game with these new seats, in this order. Give `size` to leave more seats free."""
    game = Game.objects.create(rules=rules.to_data(), **{"size": len(seats), **options})
    for number, seat in enumerate(seats):
        seat.game, seat.number = game, number
    return Table(game, Seat.objects.bulk_create(seats))


def start(table: Table, deal: Deal | None = None, entries: Sequence[Entry] = (), sources: Sequence[str] = ()) -> None:
    """Deal to the table's seats, numbered from 0, and tell everyone. A record brings its own deal and entries."""
    game = table.game
    game.size = len(table.seats)
    game.deal = (deal or Deal.shuffled(game.rule_set, game.size, secrets.SystemRandom())).to_data()
    game.salt = game.salt or secrets.token_hex(16)
    game.status, game.started_at = Game.Status.RUNNING, game.started_at or timezone.now()
    game.rated = game.rated and not game.imported and all(seat.player for seat in table.seats)
    game.hints = game.hints and not game.rated
    game.save()
    write(table, entries, sources)
    hand_on(table, announce_result=False, first=True)
    if table.mover:
        for seat in table.people():
            if not seat.mails.filter(kind="turn").exists():
                notices.tell(seat, "start", game.position)
