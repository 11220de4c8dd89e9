"""Declares how the account itself, its sessions, links and API keys are exported and erased."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.forms.models import model_to_dict

from games.models import ApiKey, BrowserSession, Erasure, FirstVisit, MailedLink, Player
from games.privacy.registry import PersonalData


def _export(player: Player) -> dict[str, Any]:
    unused_links = player.mailed_links.exclude(purpose=MailedLink.Purpose.RETRY)
    return {
        "account": model_to_dict(player, exclude=["id", "key", "calendar_key"]),
        "first_signed_in_at": FirstVisit.objects.filter(player=player).values_list("at", flat=True).first(),
        "sessions": list(player.sessions.values("expire_date")),
        "unused_links": list(unused_links.values("purpose", "address", "expires_at")),
        "api_keys": list(player.api_keys.values("name", "created_at", "used_at")),
    }


def _erase_admin_log(erasure: Erasure) -> None:
    LogEntry.objects.filter(content_type__model="player", object_id=str(erasure.player_id)).delete()


DATA = PersonalData(
    export=_export, begin_erasure=_erase_admin_log, deletes=(ApiKey, BrowserSession, FirstVisit, MailedLink)
)
