"""Marks a player's address as confirmed, once they have answered a mail or opened a link that went to it."""

from collections.abc import Callable

from games.core.locks import lock_players
from games.core.player_identity import clean_name
from games.models import Player
from games.text import language

# Each is called in the transaction that confirms an address. games/apps.py fills it.
ADDRESS_CONFIRMED_LISTENERS: list[Callable[[Player], None]] = []


def confirm_address(player: Player, name: str = "") -> None:
    """Mark the address as confirmed and set the name, if given, unless it was confirmed before. Raises Declined."""
    if player.confirmed:
        return
    player.name, player.confirmed = clean_name(name) if name.strip() else player.name, True
    with lock_players(player):
        player.save(update_fields=["name", "confirmed"])
        for listener in ADDRESS_CONFIRMED_LISTENERS:
            listener(player)


def adopt_language(player: Player) -> None:
    """Give an unconfirmed player the active language, since the stored one is only somebody else's guess."""
    if not player.confirmed and player.language != language():
        player.language = language()
        with lock_players(player):
            player.save(update_fields=["language"])
