"""The one door for incoming mail: it is stored first, and read afterwards."""

import hashlib
import logging
import re

from django.db import Error as DatabaseTrouble
from django.db import IntegrityError

from games.commands.command_table import SYNTAX
from games.core import fast_queries
from games.core.queue import enqueue
from games.core.transactions import atomic_write
from games.mail.parse import Headers, Unreadable, check_limits, parse_headers, parse_mail
from games.models import IncomingMail
from games.reader.intent import read_mail_intent

from . import routing
from .routing import Route

log = logging.getLogger(__name__)
_END_OF_HEADERS = re.compile(rb"\n\r?\n")
_DATE = re.compile(rb"^date:.*", re.IGNORECASE | re.MULTILINE)


class Rejected(Exception):
    """This mail will never be taken. The message is one line of ASCII, for whoever delivers it."""

    def __init__(self, message: str, too_large: bool = False) -> None:
        super().__init__(message)
        self.too_large = too_large


def accept(raw: bytes, *, way: str, recipient: str = "", envelope_sender: str | None = None) -> IncomingMail | None:
    """Store a mail durably; None where it was stored before. Leave out what the envelope did not say.

    Raises Rejected, or DatabaseError where the sender should try again later.
    """
    head = parse_headers(raw, envelope_sender)
    try:
        check_limits(raw)
        route = _route(raw, head, recipient, envelope_sender)
    except Unreadable as problem:
        raise Rejected(str(problem), too_large=problem.reason == "size") from None
    except (Rejected, DatabaseTrouble):
        raise
    except Exception:  # store it anyway, so that the operator has the mail that caused this
        log.exception("a mail could not be routed, so it is stored with no seat way=%s", way)
        route = None
    mail = IncomingMail(
        fingerprint=_fingerprint(raw, head, route),
        raw=raw,
        way=way,
        envelope_sender=None if envelope_sender is None else _storable(envelope_sender),
        sender=_storable(head.sender),
    )
    if route:
        mail.purpose, mail.seat_id, mail.position = route
    try:
        with atomic_write():
            fast_queries.insert(mail)
            enqueue("read_mail", mail.seat_id)  # runs `process.process_waiting_mail`
    except IntegrityError:
        if not IncomingMail.objects.filter(fingerprint=mail.fingerprint).exists():
            raise
        return None
    log.info("in=%d stored way=%s bytes=%d", mail.pk, way, len(raw))
    return mail


def _route(raw: bytes, head: Headers, recipient: str, envelope_sender: str | None) -> Route | None:
    """None for the mail that needs no seat: a report, a robot's, or a wish for a new game."""
    if tag := routing.first_tag(recipient, head):
        route = routing.route_by_token(tag)
        if route is None and not head.robot:
            raise Rejected("This reply address is not valid, or has been revoked. Reply to your newest game mail.")
        return route
    parsed = parse_mail(raw, envelope_sender)
    if parsed.robot or parsed.report:
        return None
    route = routing.route_by_content(parsed)
    if route is None and not read_mail_intent(head.non_reply_subject, parsed.reply_texts(), SYNTAX).has("new"):
        raise Rejected(
            "This mail leads to no game. Reply to a game mail, or start one: put your friends in Cc, and write a line "
            'with nothing but "new", "new classic" or "new bot hard".'
        )
    return route


def _fingerprint(raw: bytes, head: Headers, route: Route | None) -> str:
    """The same for each delivery of one mail, whatever headers were added on its way."""
    found = _END_OF_HEADERS.search(raw)
    cut = found.end() if found else len(raw)
    date = _DATE.search(raw, 0, cut)
    name = head.message_id or (head.sender, head.recipients, date and date[0].strip())
    digest = hashlib.sha256(ascii((name, head.subject, route and route[1:])).encode())
    digest.update(raw[cut:].translate(None, b" \t\r\n"))
    return digest.hexdigest()


def _storable(address: str) -> str:
    return address.encode("utf-8", "replace").decode().replace("\0", "")[:254]
