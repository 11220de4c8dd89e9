"""The entry point for all incoming mail: routes it to a seat, stores it and queues it for process.py."""

import hashlib
import logging
import re

from django import db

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
    """The mail is refused permanently. The message is one line of ASCII, to pass on to the delivering server."""

    def __init__(self, message: str, too_large: bool = False) -> None:
        super().__init__(message)
        self.too_large = too_large


def accept(raw: bytes, *, way: str, recipient: str = "", envelope_sender: str | None = None) -> IncomingMail | None:
    """Store a mail durably and queue it for processing. Return None if it is a duplicate.

    `way` names the transport, such as "smtp". Omit `recipient` and `envelope_sender` if it did not supply them.
    Raises Rejected, or DatabaseError if the sender should try again later.
    """
    headers = parse_headers(raw, envelope_sender)
    try:
        check_limits(raw)
        route = _route(raw, headers, recipient, envelope_sender)
    except Unreadable as error:
        raise Rejected(str(error), too_large=error.reason == "size") from None
    except (Rejected, db.Error):
        raise
    except Exception:  # store it anyway, so that the operator has the mail that caused this
        log.exception("a mail could not be routed, so it is stored with no seat way=%s", way)
        route = None
    mail = IncomingMail(
        fingerprint=_fingerprint(raw, headers, route),
        raw=raw,
        way=way,
        envelope_sender=None if envelope_sender is None else storable_address(envelope_sender),
        sender=storable_address(headers.sender),
    )
    if route:
        mail.purpose, mail.seat_id, mail.position, mail.notice_id = route
    try:
        with atomic_write():
            fast_queries.insert(mail)
            enqueue("read_mail", mail.seat_id)  # runs `process.process_waiting_mail`
    except db.IntegrityError:
        if not IncomingMail.objects.filter(fingerprint=mail.fingerprint).exists():
            raise
        return None
    log.info("in=%d stored way=%s bytes=%d", mail.pk, way, len(raw))
    return mail


def _route(raw: bytes, headers: Headers, recipient: str, envelope_sender: str | None) -> Route | None:
    """Return the mail's route, or None if it needs no seat: automatic mail, a list's, or a new-game request."""
    if tag := routing.first_tag(recipient, headers):
        route = routing.route_by_token(tag)
        if route is None and not headers.robot:
            raise Rejected("This reply address is not valid, or has been revoked. Reply to your newest game mail.")
        return route
    parsed = parse_mail(raw, envelope_sender)
    if parsed.robot or parsed.report:
        return None
    route = routing.route_by_content(parsed)
    if route is None and not read_mail_intent(headers.non_reply_subject, parsed.reply_texts(), SYNTAX).has("new"):
        if headers.relayed:  # a refusal would go to the list or the mailbox, which may then stop passing mail on
            return None
        raise Rejected(
            "This mail leads to no game. Reply to a game mail, or start one: put your friends in Cc, and write "
            '"new game", or for example "a new game against the hard bot, classic rules".'
        )
    return route


def _fingerprint(raw: bytes, headers: Headers, route: Route | None) -> str:
    """Return a hash that is equal for every delivery of one mail, whatever headers were added in transit."""
    blank_line = _END_OF_HEADERS.search(raw)
    body_start = blank_line.end() if blank_line else len(raw)
    date = _DATE.search(raw, 0, body_start)
    identity = headers.message_id or (headers.sender, headers.recipients, date and date[0].strip())
    seat_and_position = route and (route.seat_id, route.position)
    digest = hashlib.sha256(ascii((identity, headers.subject, seat_and_position)).encode())
    digest.update(raw[body_start:].translate(None, b" \t\r\n"))
    return digest.hexdigest()


def storable_address(address: str) -> str:
    """Make an address fit its database column: valid UTF-8, no NUL and at most 254 characters."""
    return address.encode("utf-8", "replace").decode().replace("\0", "")[:254]
