"""Mail that another server has already accepted. Refusing it now would bounce it to a From that may be forged."""

import hashlib
import logging
from datetime import timedelta

from games import notices
from games.limits import Limit
from games.mail import addressing, inbox, replies
from games.mail.addressing import Route
from games.mail.reading import MAX_BYTES, Head, Unreadable, check_limits, read_head
from games.models import IncomingMail, Seat
from games.transactions import writing

log = logging.getLogger(__name__)
_DROPS_NOTED = Limit("dropped mail", 200, timedelta(days=1))  # enough to explain a fault, too few to fill a disk


def take(raw: bytes, *, way: str, recipient: str = "", envelope_sender: str | None = None, cut: bool = False) -> bool:
    """Store a mail, or else drop it and return False. `cut` says that `raw` is only the start of one too large.

    A player whose mail is past a limit is told so, at the seat's own address.
    Raises DatabaseError where the mail should be offered again later.
    """
    problem: Exception | None = Unreadable("size", MAX_BYTES)
    if not cut:
        try:
            inbox.accept(raw, way=way, recipient=recipient, envelope_sender=envelope_sender)
        except inbox.Rejected:
            problem = _past_a_limit(raw)
        else:
            return True
    head = read_head(raw, envelope_sender)
    if isinstance(problem, Unreadable) and not head.robot and (route := route_by_headers(head, recipient)):
        _note(raw, head, way, route, problem)
    elif _DROPS_NOTED.allows("all"):
        _note(raw, head, way, None, problem)
    log.info("dropped a mail way=%s: %s", way, problem or "it leads to no seat")
    return False


def route_by_headers(head: Head, recipient: str = "") -> Route | None:
    """The seat that a mail leads to, where its body cannot be read."""
    if tag := addressing.first_tag(recipient, head):
        return addressing.by_token(tag)
    mail = addressing.our_mail(head.references[0]) if head.references else None
    return Route(addressing.reply_purpose(mail), mail.seat_id, mail.position) if mail and mail.seat_id else None


def _past_a_limit(raw: bytes) -> Unreadable | None:
    try:
        check_limits(raw)
    except Unreadable as problem:
        return problem
    return None


def _note(raw: bytes, head: Head, way: str, route: Route | None, problem: Exception | None) -> None:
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
    with writing():
        fingerprint = hashlib.sha256(name.encode()).hexdigest()
        mail, made = IncomingMail.objects.get_or_create(fingerprint=fingerprint, defaults=row)
        if made and mail.seat and isinstance(problem, Unreadable):
            with notices.caused_by(mail.pk):
                mail.outcome = f"{replies.refuse_unreadable(mail, problem)}: {problem}"
            mail.save(update_fields=["outcome"])
