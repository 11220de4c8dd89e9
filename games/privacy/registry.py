"""How a package declares the personal data that it stores."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from games.models import Player


@dataclass(frozen=True, kw_only=True)
class PersonalData:
    """Declares how one package's data about a player is exported and erased.

    Every model with a foreign key to `Player` must be in one package's `deletes` or `keeps`; a test checks that.
    """

    # Returns keys for the download. It must hold no hidden card, token, or address of someone else.
    export: Callable[[Player], dict[str, Any]] | None = None
    erase: Callable[[Player], None] | None = None  # runs while the player still has a name and an address
    deletes: tuple[type[Model], ...] = ()  # after every `erase`, their rows whose `player` is this one are deleted
    keeps: tuple[type[Model], ...] = ()  # their rows stay, and point at the erased player


PERSONAL_DATA: list[PersonalData] = []  # in the order of erasure; games/apps.py fills it
