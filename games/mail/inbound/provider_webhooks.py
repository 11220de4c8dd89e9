"""Handles the webhooks of mail providers, as Anymail normalises them: incoming mail, bounces and complaints."""

import re
from typing import Any

from anymail.signals import EventType, RejectReason, inbound, tracking
from django.dispatch import receiver

from games.models import Player

from . import bounces, relayed, routing

# Anymail reports some temporary failures as "bounced" too. The provider's own term is under one of these keys.
_KIND_KEYS = ("event", "type", "Type", "bounceType", "status")
_TEMPORARY = re.compile(r"soft|transient|undetermined|temporary|blocked|virus", re.IGNORECASE)
_SPARKPOST_HARD_BOUNCE_CLASSES = ("10", "30", "90")


@receiver(inbound)
def handle_inbound_mail(sender: type, event: Any, esp_name: str, **_: Any) -> None:
    """Store a mail that a provider posted. An exception becomes status 500, which makes the provider retry."""
    message = event.message
    if message is None:
        return
    relayed.accept_relayed(
        to_bytes(message),
        way=esp_name.lower(),
        recipient=_our_recipient(message.envelope_recipient or ""),
        envelope_sender=message.envelope_sender or None,  # from a provider, "" may mean unknown rather than null
    )


@receiver(tracking)
def handle_tracking_event(sender: type, event: Any, esp_name: str, **_: Any) -> None:
    """Stop mailing a player after a hard bounce, a complaint or an unsubscribe.

    The event is trusted as it stands, because the webhook's secret has been checked.
    """
    reason = _reason_to_stop(event)
    player = Player.objects.filter(email=(event.recipient or "?").strip("<> ").lower()).first() if reason else None
    if reason and player:
        sent = player.mails.exclude(provider_id="").filter(provider_id=str(event.message_id).strip("<>"))
        bounces.stop_mail(player, reason, sent.first())


def _reason_to_stop(event: Any) -> Player.Mail | None:
    match event.event_type:
        case EventType.COMPLAINED:
            return Player.Mail.COMPLAINED
        case EventType.UNSUBSCRIBED:
            return Player.Mail.UNSUBSCRIBED
        case EventType.BOUNCED if not _is_temporary(event.esp_event):
            return Player.Mail.BOUNCED
        case EventType.REJECTED if event.reject_reason in (RejectReason.INVALID, RejectReason.BOUNCED):
            return Player.Mail.BOUNCED
    return None


def _is_temporary(payload: Any, depth: int = 3) -> bool:
    """Return whether a provider's own payload, searched `depth` levels down, describes a soft bounce."""
    if not isinstance(payload, dict) or not depth:
        return False
    if "hard_bounce" in payload:  # Mailjet
        return not payload["hard_bounce"]
    if "bounce_class" in payload:
        return str(payload["bounce_class"]) not in _SPARKPOST_HARD_BOUNCE_CLASSES
    named = any(isinstance(payload.get(key), str) and _TEMPORARY.search(payload[key]) for key in _KIND_KEYS)
    return named or any(_is_temporary(inner, depth - 1) for inner in payload.values())


def _our_recipient(recipients: str) -> str:
    """Return the first address that is ours, or "". Mailgun gives several recipients, separated by commas."""
    return next((each.strip() for each in recipients.split(",") if routing.tag_of(each)), "")


def to_bytes(message: Any) -> bytes:
    """Serialise a posted mail with fixed MIME boundaries, so that a repeated webhook is recognised as a duplicate."""
    for number, part in enumerate(message.walk()):
        if part.get_content_maintype() == "multipart" and part.get_boundary() is None:
            part.set_boundary(f"=_splendor_{number}")
    raw: bytes = message.as_bytes(policy=message.policy.clone(refold_source="none", utf8=True, max_line_length=998))
    return raw
