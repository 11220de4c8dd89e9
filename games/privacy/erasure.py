"""Erases an account. The player's row stays, with its columns reset, so that their rivals keep their games."""

from games.core.locks import lock_account
from games.models import Player

from .registry import PERSONAL_DATA


def erase_account(player: Player) -> None:
    """Erase every package's data in one transaction. Raises Declined if the player has been signed out meanwhile."""
    with lock_account(player):
        for package in PERSONAL_DATA:
            if package.erase:
                package.erase(player)
        for package in PERSONAL_DATA:
            for model in package.deletes:
                model._default_manager.filter(player=player).delete()
        Player(pk=player.pk, email=None).save(force_update=True)  # resets every column, the key and handle too
