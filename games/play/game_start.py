"""Creates a game with its seats, and starts it by dealing the cards."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.utils import timezone

from games.bots.lesson import script
from games.core.loaded_game import LoadedGame
from games.core.transactions import atomic_write
from games.engine import Deal, RuleSet
from games.engine.deal import drawn_seat
from games.models import Game, Player, Seat
from games.notices import kinds, outbox

from .turns import advance_turn

MIN_SECONDS_PER_MOVE = 1
MAX_SECONDS_PER_MOVE = 365 * 86400


def new_game(rules: RuleSet, players: Sequence[Player | str], **options: Any) -> LoadedGame:
    """Create and start a game. Each of `players` is a Player or a bot's level; `options` are fields of `Game`."""
    with atomic_write():
        loaded = create_game(rules, [make_seat(player) for player in players], **options)
        start_game(loaded)
    return loaded


def make_seat(player: Player | str, **fields: Any) -> Seat:
    """Return an unsaved seat for a player, or for a bot of the given level."""
    return Seat(bot=player, **fields) if isinstance(player, str) else Seat(player=player, **fields)


def create_game(rules: RuleSet, seats: Sequence[Seat], **options: Any) -> LoadedGame:
    """Store an open game with these unsaved seats, in this order. Pass `size` to leave more seats free."""
    game = Game.objects.create(rules=rules.to_data(), **{"size": len(seats), **options})
    for number, seat in enumerate(seats):
        seat.game, seat.number = game, number
    return LoadedGame(game, Seat.objects.bulk_create(seats))


def start_game(loaded: LoadedGame, *, announce: bool = True) -> None:
    """Deal the cards and notify the mover and, with `announce`, the others. The seats must be numbered from 0."""
    game = loaded.game
    game.size = len(loaded.seats)
    deal = script.DEAL if game.guided else Deal.shuffled(game.rule_set, game.size, secrets.SystemRandom())
    game.deal = deal.to_data()
    game.salt = game.salt or secrets.token_hex(16)
    game.status, game.started_at = Game.Status.RUNNING, game.started_at or timezone.now()
    game.rated = game.rated and not game.imported and all(seat.player for seat in loaded.seats)
    game.hints = game.hints and not game.rated
    game.save()
    _rotate_seats(loaded, _first_seat(game))
    advance_turn(loaded, first=True)
    if announce:
        notify_of_start(loaded)


def _first_seat(game: Game) -> int:
    if game.first_seat == Game.FirstSeat.DRAWN:
        return drawn_seat(Deal.from_data(game.deal).seal(game.salt), game.size)
    return 1 if game.first_seat == Game.FirstSeat.GUEST else 0


def _rotate_seats(loaded: LoadedGame, first: int) -> None:
    """Renumber the seats so that `first` becomes 0 and each keeps its neighbours."""
    if first:
        seats = loaded.seats = loaded.seats[first:] + loaded.seats[:first]
        # Numbers must be unique after each row's update, so they first move out of the way.
        loaded.game.seats.update(number=F("number") + len(seats))
        for number, seat in enumerate(seats):
            seat.number = number
        Seat.objects.bulk_update(seats, ["number"])


def notify_of_start(loaded: LoadedGame) -> None:
    """Send the start notice to each player who has had no turn notice, unless the game is over."""
    if loaded.mover:
        for seat in loaded.active_humans():
            if not outbox.has_notice(seat, kinds.Turn):
                outbox.notify(seat, kinds.Start(), loaded.game.position)
