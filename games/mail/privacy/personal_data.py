"""Declares how the mail to and from a player is exported and erased."""

import re
from typing import Any

from django.db.models import F, Q

from games.mail.parse import Unreadable, parse_mail
from games.models import HeldCommands, IncomingMail, OutgoingMail, Player
from games.privacy.registry import PersonalData

from .erasure import erase_from_mail

_CREDENTIAL = re.compile(r"@|://|[\w-]{24}")  # an address, a link or a token


def _export(player: Player) -> dict[str, Any]:
    sent = player.mails.order_by("pk")
    received = IncomingMail.objects.filter(
        Q(seat__in=player.seats.all()) | Q(seat=None, emptied=False, sender__in=[player.email])
    )
    return {
        "mail_to_you": list(
            sent.values("kind", "channel", "position", "state", "created_at", "sent_at", game=F("seat__game_id"))
        ),
        "mail_from_you": [
            _export_incoming(mail, player) for mail in received.select_related("seat").order_by("pk").iterator(10)
        ],
        "commands_to_confirm": [
            {"commands": [_mask_credentials(" ".join(line)) for line in held.commands], "expires_at": held.expires_at}
            for held in player.held_commands.order_by("expires_at")
        ],
    }


def _export_incoming(mail: IncomingMail, player: Player) -> dict[str, Any]:
    """Export one received mail, with its text only if the player's own address sent it: another may be a rival's."""
    lines = _reply_lines(bytes(mail.raw)) if mail.raw and mail.sender == player.email else []
    return {
        "game": mail.seat and mail.seat.game_id,
        "received_at": mail.received_at,
        "outcome": mail.outcome,
        "words": "\n".join(map(_mask_credentials, lines)).strip(),
    }


def _reply_lines(raw: bytes) -> list[str]:
    try:
        return next(parse_mail(raw).reply_texts(), [])
    except Unreadable:
        return []


def _mask_credentials(line: str) -> str:
    return " ".join("[left out]" if _CREDENTIAL.search(word) else word for word in line.split())


DATA = PersonalData(export=_export, erase=erase_from_mail, deletes=(OutgoingMail, HeldCommands))
