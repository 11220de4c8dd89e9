"""Declares how the mail to and from a player is exported and erased."""

import re
from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q

from games.core import bulk
from games.mail.parse import Unreadable, excerpts, parse_mail
from games.models import HeldCommands, IncomingMail, OutgoingMail, Player
from games.privacy.registry import PersonalData

from .erasure import begin_erasure, finish_erasure

_CREDENTIAL = re.compile(r"@|://|[\w-]{24}")  # an address, a link or a token


def _export(player: Player) -> dict[str, Any]:
    return {
        "mail_to_you": _sent(player),
        "mail_from_you": _received(player),
        "commands_to_confirm": [
            {"commands": [_mask_credentials(" ".join(line)) for line in held.commands], "expires_at": held.expires_at}
            for held in player.held_commands.order_by("expires_at")
        ],
    }


def _sent(player: Player) -> Iterator[Any]:
    for sent in bulk.in_batches(player.mails.all()):
        yield from sent.values("kind", "channel", "position", "state", "created_at", "sent_at", game=F("seat__game_id"))


def _received(player: Player) -> Iterator[dict[str, Any]]:
    """Yield each received mail, with its text only if the player's own address sent it: another may be a rival's."""
    own = Q(seat__in=player.seats.all()) | Q(member__in=player.memberships.all()) | Q(puzzle_player=player)
    own |= Q(seat=None, emptied=False, sender__in=[player.email])
    for batch in bulk.in_batches(IncomingMail.objects.filter(own), 100):
        texts = batch.filter(sender__in=[player.email]).values_list("pk", "raw")
        words = {pk: "\n".join(map(_mask_credentials, _reply_lines(bytes(raw)))).strip() for pk, raw in texts if raw}
        for pk, game, at, outcome in batch.values_list("pk", "seat__game_id", "received_at", "outcome"):
            yield {"game": game, "received_at": at, "outcome": outcome, "words": words.get(pk, "")}


def _reply_lines(raw: bytes) -> list[str]:
    try:
        mail = excerpts.read_excerpt(raw) if excerpts.is_excerpt(raw) else parse_mail(raw)
        return next(mail.reply_texts(), [])
    except Unreadable:
        return []


def _mask_credentials(line: str) -> str:
    return " ".join("[left out]" if _CREDENTIAL.search(word) else word for word in line.split())


DATA = PersonalData(
    export=_export,
    begin_erasure=begin_erasure,
    finish_erasure=finish_erasure,
    deletes=(HeldCommands,),
    deletes_later=(OutgoingMail,),
    keeps=(IncomingMail,),  # emptied of text and senders
)
