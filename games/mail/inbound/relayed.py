"""Takes in mail that another server has already accepted, as with IMAP, LMTP, a pipe or a provider's webhook.

Refusing such a mail would bounce it to a From address that may be forged, so an unwanted one is dropped instead.
"""

import hashlib
import logging

from games.core.transactions import atomic_write
from games.mail.parse import MAX_BYTES, Headers, Unreadable, check_limits, parse_headers
from games.models import IncomingMail, Member, Seat
from games.notices import outbox

from . import answers, inbox, postmaster, routing
from .routing import Route

log = logging.getLogger(__name__)
_MAX_SEATS_IN_HEADERS = 4


def accept_relayed(
    raw: bytes, *, way: str, recipient: str = "", envelope_sender: str | None = None, too_large: bool = False
) -> bool:
    """Store a mail and return True, or drop it and return False. `too_large` means that `raw` is only its start.

    A player whose mail exceeds a limit is told so, at the seat's own address.
    Raises DatabaseError if the mail should be offered again later.
    """
    headers = parse_headers(raw, envelope_sender)
    results = [
        _accept_for(each, raw, headers, way, envelope_sender, too_large) for each in _recipients(recipient, headers)
    ]
    return any(results)


def _recipients(recipient: str, headers: Headers) -> list[str]:
    """Return the envelope's recipient or, if that names no seat, each reply address in the headers.

    A mailbox holds one copy of a mail that was sent to two of its addresses.
    """
    if routing.tag_of(recipient) or postmaster.is_address(recipient):
        return [recipient]
    named = (*headers.delivered_to, *(address for _name, address in headers.recipients))
    by_tag = {tag: address for address in named if (tag := routing.tag_of(address))}
    return list(by_tag.values())[:_MAX_SEATS_IN_HEADERS] or [recipient]


def _accept_for(
    recipient: str, raw: bytes, headers: Headers, way: str, envelope_sender: str | None, too_large: bool
) -> bool:
    reason: Exception | None = Unreadable("size", MAX_BYTES)
    if not too_large or postmaster.is_for_postmaster(recipient, headers):
        try:
            inbox.accept(raw, way=way, recipient=recipient, envelope_sender=envelope_sender)
        except inbox.Rejected:
            reason = _limit_error(raw)
        except postmaster.TooMuchMail as error:
            reason = error
        else:
            return True
    if isinstance(reason, Unreadable) and not headers.robot and (route := route_by_headers(headers, recipient)):
        _record_drop(raw, headers, way, route, reason)
    elif not inbox.RECORDED_DROPS.is_reached("all") and inbox.RECORDED_DROPS.consume("all"):
        _record_drop(raw, headers, way, None, reason)
    log.info("dropped a mail way=%s: %s", way, reason or "it leads to no seat", extra={"repeats": True})
    return False


def route_by_headers(headers: Headers, recipient: str = "") -> Route | None:
    """Route a mail whose body cannot be read, by its reply address or by the mail that it answers."""
    if tag := routing.first_tag(recipient, headers):
        return routing.route_by_token(tag)
    return routing.route_by_references(headers.references[:1])


def _limit_error(raw: bytes) -> Unreadable | None:
    try:
        check_limits(raw)
    except Unreadable as error:
        return error
    return None


def _record_drop(raw: bytes, headers: Headers, way: str, route: Route | None, reason: Exception | None) -> None:
    """Store a row without the mail's text, so that the operator sees it and a redelivery is not answered again."""
    identity = ascii(("dropped", headers.message_id or raw[:4096], route))
    row = {
        "raw": b"",
        "way": way,
        "sender": inbox.storable_address(headers.sender),
        "state": IncomingMail.State.DONE,
        "outcome": f"dropped: {reason or 'it leads to no seat'}",
        "seat": Seat.objects.filter(pk=route.seat_id).first() if route and route.seat_id else None,
        "member": Member.objects.filter(pk=route.member_id).first() if route and route.member_id else None,
        "puzzle_player_id": route and route.puzzle_player_id,
        "position": route.position if route else 0,
    }
    with atomic_write():
        fingerprint = hashlib.sha256(identity.encode()).hexdigest()
        mail, created = IncomingMail.objects.get_or_create(fingerprint=fingerprint, defaults=row)
        if created and (mail.writer or mail.puzzle_player_id) and isinstance(reason, Unreadable):
            with outbox.caused_by(mail.pk):
                mail.outcome = f"{answers.refuse_unreadable(mail, reason)}: {reason}"
            mail.save(update_fields=["outcome"])
