"""Collects everything that is stored about a player, for them to download."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.models import Player
from games.text import _

from .registry import PERSONAL_DATA

DOWNLOAD_LIMIT = RateLimit("downloads", 10, timedelta(hours=1))


def export_personal_data(player: Player) -> dict[str, Any]:
    """Return every package's data about the player. Raises Declined past the rate limit."""
    if not DOWNLOAD_LIMIT.consume(player.pk):
        message = _("You can download your data {most} times an hour.", most=DOWNLOAD_LIMIT.limit)
        raise Declined(message, code="rate_limited")
    data: dict[str, Any] = {"made_at": timezone.now()}
    for package in PERSONAL_DATA:
        data |= package.export(player) if package.export else {}
    return data
