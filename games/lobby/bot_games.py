"""Starts a quick game against one bot, for a player or for a visitor who has no account."""

from datetime import timedelta

from games.accounts.mail_limits import client_network
from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write
from games.engine.ruleset import HOUSE
from games.models import Player, Seat
from games.text import _, language

from .hosting import host_game

GUEST_GAME_LIMIT = RateLimit("guest games", 20, timedelta(hours=1))


def play_a_bot(player: Player | None, level: str, *, client: str) -> Seat:
    """Start a game against a bot, with hints and no clock, and return the player's seat. Raises Declined.

    If `player` is None, a guest account is created. The player moves first, so that the one tap leads to their turn.
    """
    with atomic_write():
        if player is None:
            if not GUEST_GAME_LIMIT.consume(client_network(client)):
                message = _("Many games have been started from your network. Sign in, or try again in an hour.")
                raise Declined(message, code="rate_limited")
            player = Player.objects.create(guest=True, name=_("Guest"), language=language())
        return host_game(player, HOUSE, [], [level], 0, client=client, seconds_per_move=None, hints=True).seats[0]
