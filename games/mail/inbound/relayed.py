"""Mail that another server has already accepted. Refusing it now would bounce it to a From that may be forged."""

import hashlib
import logging
from datetime import timedelta

from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write
from games.mail.parse import MAX_BYTES, Headers, Unreadable, check_limits, parse_headers
from games.models import IncomingMail, Seat
from games.notices import outbox

from . import answers, inbox, routing
from .routing import Route

log = logging.getLogger(__name__)
_DROPS_NOTED = RateLimit("dropped mail", 200, timedelta(days=1))  # enough to explain a fault, too few to fill a disk


def accept_relayed(
    raw: bytes, *, way: str, recipient: str = "", envelope_sender: str | None = None, too_large: bool = False
) -> bool:
    """Store a mail, or else drop it and return False. `too_large` says that `raw` is only the start of one too large.

    A player whose mail is past a limit is told so, at the seat's own address.
    Raises DatabaseError where the mail should be offered again later.
    """
    problem: Exception | None = Unreadable("size", MAX_BYTES)
    if not too_large:
        try:
            inbox.accept(raw, way=way, recipient=recipient, envelope_sender=envelope_sender)
        except inbox.Rejected:
            problem = _past_a_limit(raw)
        else:
            return True
    head = parse_headers(raw, envelope_sender)
    if isinstance(problem, Unreadable) and not head.robot and (route := route_by_headers(head, recipient)):
        _note(raw, head, way, route, problem)
    elif _DROPS_NOTED.consume("all"):
        _note(raw, head, way, None, problem)
    log.info("dropped a mail way=%s: %s", way, problem or "it leads to no seat")
    return False


def route_by_headers(head: Headers, recipient: str = "") -> Route | None:
    """The seat that a mail leads to, where its body cannot be read."""
    if tag := routing.first_tag(recipient, head):
        return routing.route_by_token(tag)
    return routing.route_by_references(head.references[:1])


def _past_a_limit(raw: bytes) -> Unreadable | None:
    try:
        check_limits(raw)
    except Unreadable as problem:
        return problem
    return None


def _note(raw: bytes, head: Headers, way: str, route: Route | None, problem: Exception | None) -> None:
    """A row without the mail's words: the operator sees it, and a second delivery gets no second answer."""
    name = ascii(("dropped", head.message_id or raw[:4096], route))
    row = {
        "raw": b"",
        "way": way,
        "sender": head.sender.encode("utf-8", "replace").decode().replace("\0", "")[:254],
        "state": IncomingMail.State.DONE,
        "outcome": f"dropped: {problem or 'it leads to no seat'}",
        "seat": Seat.objects.filter(pk=route.seat_id).first() if route and route.seat_id else None,
        "position": route.position if route else 0,
    }
    with atomic_write():
        fingerprint = hashlib.sha256(name.encode()).hexdigest()
        mail, made = IncomingMail.objects.get_or_create(fingerprint=fingerprint, defaults=row)
        if made and mail.seat and isinstance(problem, Unreadable):
            with outbox.caused_by(mail.pk):
                mail.outcome = f"{answers.refuse_unreadable(mail, problem)}: {problem}"
            mail.save(update_fields=["outcome"])
