"""The entry point for all incoming mail: routes it to a seat or a member, stores it and queues it for process.py.

A mail that processing would ignore is recognised here, so that its text is never written.
"""

import hashlib
import logging
import re
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django import db

from games.core import fast_queries
from games.core.queue import enqueue
from games.core.rate_limits import RateLimit
from games.core.tokens import Purpose
from games.core.transactions import atomic_write
from games.mail.parse import Headers, ParsedMail, Report, Unreadable, excerpts, parse_headers, parse_mail
from games.models import IncomingMail

from . import new_games, postmaster, puzzle_requests, routing, stored_form
from .routing import Route

log = logging.getLogger(__name__)
_END_OF_HEADERS = re.compile(rb"\n\r?\n")
_DATE = re.compile(rb"^date:.*", re.IGNORECASE | re.MULTILINE)
_HASHED_AT_ONCE = 1 << 20
_MAX_LOOKUPS = 10
_MAX_STRANGERS_TEXT_BYTES = 4096
_MAX_STRANGERS_CRASHED_BYTES = 256 * 1024

# Enough rows to explain a fault, and too few to fill a disk.
RECORDED_DROPS = RateLimit("dropped mail", 200, timedelta(days=1))
_STRANGERS_CRASHES = RateLimit("mail with no seat that crashed on arrival", 20, timedelta(days=1))


class Rejected(Exception):
    """The mail is refused permanently. The message is one line of ASCII, to pass on to the delivering server."""

    def __init__(self, message: str, too_large: bool = False) -> None:
        super().__init__(message)
        self.too_large = too_large


class _Arrival(NamedTuple):
    """Where a mail leads, and either what to store for processing or why it is ignored."""

    route: Route | None
    stored: bytes = b""
    ignored: str = ""


def accept(raw: bytes, *, way: str, recipient: str = "", envelope_sender: str | None = None) -> IncomingMail | None:
    """Store a mail durably and queue it for processing. Return its row, or None if it is a duplicate or needs none.

    `way` names the transport, such as "smtp". Omit `recipient` and `envelope_sender` if it did not supply them.
    Raises Rejected; or DatabaseError or postmaster.TooMuchMail if the sender should try again later.
    """
    headers = parse_headers(raw, envelope_sender)
    mail = IncomingMail(
        way=way,
        envelope_sender=None if envelope_sender is None else storable_address(envelope_sender),
        sender=storable_address(headers.sender),
    )
    if postmaster.is_for_postmaster(recipient, headers):
        mail.fingerprint = _fingerprint(raw, headers, "postmaster")
        return _store_once(mail, partial(postmaster.keep, mail, raw))
    route, mail.raw, ignored = _examine(raw, headers, recipient, envelope_sender)
    if ignored and RECORDED_DROPS.is_reached("all"):
        log.info("ignored a mail way=%s: %s", way, ignored, extra={"repeats": True})
        return None
    destination = route and (route.member_id or (route.seat_id, route.puzzle_player_id or route.position))
    mail.fingerprint = _fingerprint(raw, headers, destination)
    if route:
        mail.purpose, mail.seat_id, mail.position, mail.notice_id, mail.member_id, mail.puzzle_player_id = route
    return _store_once(mail, partial(_record_ignored, mail, ignored) if ignored else partial(_queue, mail))


def _examine(raw: bytes, headers: Headers, recipient: str, envelope_sender: str | None) -> _Arrival:
    route = None
    try:
        if tag := routing.first_tag(recipient, headers):
            route = routing.route_by_token(tag)
            if route is None and not headers.robot:
                raise Rejected("This reply address is not valid, or has been revoked. Reply to your newest game mail.")
        if route and route.purpose is Purpose.DOCTOR:  # its address says all
            return _Arrival(route)
        parsed = parse_mail(raw, envelope_sender)
        if parsed.robot:
            return _examine_robot(raw, parsed, route)
        if route := route or routing.route_by_content(parsed):
            answers_digest = route.purpose is Purpose.DIGEST
            return _Arrival(route, stored_form.while_waiting(raw, parsed, answers_digest=answers_digest))
        return _examine_seatless(raw, parsed)
    except Unreadable as error:
        if route and error.reason == "encrypted":  # the player is told
            return _Arrival(route, excerpts.Excerpt(headers, encrypted=True).to_bytes())
        raise Rejected(str(error), too_large=error.reason == "size") from None
    except (Rejected, db.Error):
        raise
    except Exception:  # store it anyway, so that the operator has the mail that caused this
        log.exception("a mail could not be routed or read, so it is stored as it came")
        if route and not headers.robot:
            return _Arrival(route, excerpts.verbatim(raw))
        if _STRANGERS_CRASHES.consume("all"):
            return _Arrival(route, excerpts.verbatim(raw[:_MAX_STRANGERS_CRASHED_BYTES]))
        return _Arrival(route, ignored="it crashed on arrival, like many others today")


def _examine_robot(raw: bytes, parsed: ParsedMail, route: Route | None) -> _Arrival:
    if parsed.report is None:
        return _Arrival(route, ignored=parsed.robot)
    if route is None and not _quotes_our_mail(parsed.report):
        return _Arrival(None, ignored="a report that quotes no mail of ours")
    return _Arrival(route, stored_form.while_waiting(raw, parsed))


def _quotes_our_mail(report: Report) -> bool:
    tags = filter(None, map(routing.tag_of, report.reply_to[:_MAX_LOOKUPS]))
    return any(map(routing.find_sent_mail, report.message_ids[:_MAX_LOOKUPS])) or any(map(routing.route_by_token, tags))


def _examine_seatless(raw: bytes, parsed: ParsedMail) -> _Arrival:
    """Take a person's mail that leads to no seat only if it asks for a new game, or is about the daily puzzle."""
    intent, excerpt = stored_form.read(parsed, _MAX_STRANGERS_TEXT_BYTES)
    if new_games.is_request(intent) or puzzle_requests.is_request(intent):
        if new_games.is_request(intent):
            reason = new_games.reason_to_ignore(parsed.headers)
        else:
            reason = puzzle_requests.reason_to_ignore(parsed.headers, intent)
        if reason:
            return _Arrival(None, ignored=reason)
        return _Arrival(None, excerpts.verbatim(raw) if len(raw) <= stored_form.MAX_WHOLE_BYTES else excerpt.to_bytes())
    if parsed.headers.relayed:  # a refusal would go to the list or the mailbox, which may then stop passing mail on
        return _Arrival(None, ignored="it leads to no seat")
    raise Rejected(
        "This mail leads to no game. Reply to a game mail, or start one: put your friends in Cc, and write "
        '"new game", or for example "a new game against the hard bot, classic rules". '
        'To learn the game, write "learn". For a daily puzzle, write "puzzles".'
    )


def _store_once(mail: IncomingMail, store: Callable[[], None]) -> IncomingMail | None:
    """Run `store` in a transaction, which is rolled back if the mail is a duplicate."""
    try:
        with atomic_write():
            store()
    except (db.IntegrityError, postmaster.TooMuchMail):
        if not IncomingMail.objects.filter(fingerprint=mail.fingerprint).exists():
            raise
        return None
    log.info("in=%d stored way=%s bytes=%d %s", mail.pk, mail.way, len(mail.raw), mail.outcome or "to be read")
    return mail


def _queue(mail: IncomingMail) -> None:
    fast_queries.insert(mail)
    enqueue("read_mail", mail.seat_id)  # runs `process.process_waiting_mail`


def _record_ignored(mail: IncomingMail, reason: str) -> None:
    mail.state, mail.outcome, mail.moved = IncomingMail.State.DONE, f"ignored: {reason}", False
    RECORDED_DROPS.consume("all")
    fast_queries.insert(mail)


def _fingerprint(raw: bytes, headers: Headers, destination: object) -> str:
    """Return a hash that is equal for every delivery of one mail, whatever headers were added in transit."""
    blank_line = _END_OF_HEADERS.search(raw)
    body_start = blank_line.end() if blank_line else len(raw)
    date = _DATE.search(raw, 0, body_start)
    identity = headers.message_id or (headers.sender, headers.recipients, date and date[0].strip())
    digest = hashlib.sha256(ascii((identity, headers.subject, destination)).encode())
    for start in range(body_start, len(raw), _HASHED_AT_ONCE):
        digest.update(raw[start : start + _HASHED_AT_ONCE].translate(None, b" \t\r\n"))
    return digest.hexdigest()


def storable_address(address: str) -> str:
    """Make an address fit its database column: valid UTF-8, no NUL and at most 254 characters."""
    return address.encode("utf-8", "replace").decode().replace("\0", "")[:254]
