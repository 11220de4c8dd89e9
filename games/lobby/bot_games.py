"""A game against a bot, at once."""

from datetime import timedelta

from games.accounts.caps import network
from games.declined import Declined
from games.engine.ruleset import HOUSE
from games.limits import Limit
from games.models import Player, Seat
from games.transactions import writing
from games.wording import _, language

from .hosting import host_game

GUESTS = Limit("guest games", 20, timedelta(hours=1))


def play_a_bot(player: Player | None, level: str, *, client: str) -> Seat:
    """The first seat of a new game with hints and no clock. A visitor plays as a guest. Raises Declined."""
    with writing():
        if player is None:
            if not GUESTS.allows(network(client)):
                message = _("Many games have been started from your network. Sign in, or try again in an hour.")
                raise Declined(message, code="rate_limited")
            player = Player.objects.create(guest=True, name=_("Guest"), language=language())
        return host_game(player, HOUSE, [], [level], 0, client=client, seconds_per_move=None, hints=True).seats[0]
