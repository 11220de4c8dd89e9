"""Declares how a player's webhook is exported and erased."""

from typing import Any
from urllib.parse import urlsplit

from games.models import Player, Webhook
from games.privacy.registry import PersonalData


def _export(player: Player) -> dict[str, Any]:
    """Export only the URL's host, because the whole URL lets anyone post to it."""
    webhook = Webhook.objects.filter(player=player).first()
    return {"webhook": webhook and {"shape": webhook.shape, "host": urlsplit(webhook.url).hostname}}


DATA = PersonalData(export=_export, deletes=(Webhook,))
