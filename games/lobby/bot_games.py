"""A game against a bot, at once."""

from datetime import timedelta

from games.accounts.mail_limits import client_network
from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write
from games.engine.ruleset import HOUSE
from games.models import Player, Seat
from games.text import _, language

from .hosting import host_game

GUESTS = RateLimit("guest games", 20, timedelta(hours=1))


def play_a_bot(player: Player | None, level: str, *, client: str) -> Seat:
    """The first seat of a new game with hints and no clock. A visitor plays as a guest. Raises Declined."""
    with atomic_write():
        if player is None:
            if not GUESTS.consume(client_network(client)):
                message = _("Many games have been started from your network. Sign in, or try again in an hour.")
                raise Declined(message, code="rate_limited")
            player = Player.objects.create(guest=True, name=_("Guest"), language=language())
        return host_game(player, HOUSE, [], [level], 0, client=client, seconds_per_move=None, hints=True).seats[0]
