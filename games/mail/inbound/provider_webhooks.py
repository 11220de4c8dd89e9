"""What a provider's webhooks tell, once Anymail has put it into one shape."""

import re
from typing import Any

from anymail.signals import EventType, RejectReason, inbound, tracking
from django.dispatch import receiver

from games.models import Player

from . import bounces, relayed, routing

# Anymail calls several passing failures "bounced" too; each provider's own word for them is under one of these keys.
_KIND_KEYS = ("event", "type", "Type", "bounceType", "status")
_PASSING = re.compile(r"soft|transient|undetermined|temporary|blocked|virus", re.IGNORECASE)
_SPARKPOST_HARD = ("10", "30", "90")


@receiver(inbound)
def handle_inbound_mail(sender: type, event: Any, esp_name: str, **_: Any) -> None:
    """An error becomes status 500, upon which the provider tries again."""
    message = event.message
    if message is None:
        return
    relayed.accept_relayed(
        as_bytes(message),
        way=esp_name.lower(),
        recipient=_ours(message.envelope_recipient or ""),
        envelope_sender=message.envelope_sender or None,  # providers give "" for "unknown" too
    )


@receiver(tracking)
def handle_tracking_event(sender: type, event: Any, esp_name: str, **_: Any) -> None:
    """The webhook's secret vouches for it."""
    why = _reason_to_stop(event)
    player = Player.objects.filter(email=(event.recipient or "?").strip("<> ").lower()).first() if why else None
    if why and player:
        sent = player.mails.exclude(provider_id="").filter(provider_id=str(event.message_id).strip("<>"))
        bounces.stop_mail(player, why, sent.first())


def _reason_to_stop(event: Any) -> Player.Mail | None:
    match event.event_type:
        case EventType.COMPLAINED:
            return Player.Mail.COMPLAINED
        case EventType.UNSUBSCRIBED:
            return Player.Mail.UNSUBSCRIBED
        case EventType.BOUNCED if not _is_passing(event.esp_event):
            return Player.Mail.BOUNCED
        case EventType.REJECTED if event.reject_reason in (RejectReason.INVALID, RejectReason.BOUNCED):
            return Player.Mail.BOUNCED
    return None


def _is_passing(told: Any, depth: int = 3) -> bool:
    if not isinstance(told, dict) or not depth:
        return False
    if "hard_bounce" in told:  # Mailjet
        return not told["hard_bounce"]
    if "bounce_class" in told:
        return str(told["bounce_class"]) not in _SPARKPOST_HARD
    named = any(isinstance(told.get(key), str) and _PASSING.search(told[key]) for key in _KIND_KEYS)
    return named or any(_is_passing(inner, depth - 1) for inner in told.values())


def _ours(recipients: str) -> str:
    """Mailgun gives a list, with commas."""
    return next((each.strip() for each in recipients.split(",") if routing.tag_of(each)), "")


def as_bytes(message: Any) -> bytes:
    """The same bytes each time that the provider posts it, so that a repeated webhook is known as one."""
    for number, part in enumerate(message.walk()):
        if part.get_content_maintype() == "multipart" and part.get_boundary() is None:
            part.set_boundary(f"=_splendor_{number}")
    raw: bytes = message.as_bytes(policy=message.policy.clone(refold_source="none", utf8=True, max_line_length=998))
    return raw
