"""Sends mail through an SMTP server, and keeps a few connections to it open between mails."""

import smtplib
import threading
from contextlib import suppress

from django.conf import settings

from games.models import Fault
from games.notices.channel import Undeliverable

from . import slow_domains
from .smtp_login import connect
from .smtp_refusals import refusal

_MAX_IDLE_CONNECTIONS = 4

_idle: list[smtplib.SMTP] = []
_idle_lock = threading.Lock()


def send(to: str, raw: bytes) -> None:
    """Send a mail to one address. Raises Undeliverable."""
    with _idle_lock:
        connection = _idle.pop() if _idle else None
    try:
        if not (connection and _try_open_connection(connection, raw)):
            connection = connect()
            _begin_mail(connection, raw)
        _finish_mail(connection, to, raw)
    except Undeliverable:
        _close(connection)  # a refusal may be about the session, such as a login that has expired
        raise
    except OSError as error:  # includes a refused login, which the operator can fix
        _close(connection)
        raise Undeliverable(f"{type(error).__name__}: {error}", Fault.SITE) from None
    with _idle_lock:
        _idle.append(connection)
        surplus = _idle.pop(0) if len(_idle) > _MAX_IDLE_CONNECTIONS else None
    _close(surplus)


def close_connection() -> None:
    """Close the connections that are open between mails."""
    with _idle_lock:
        while _idle:
            _close(_idle.pop())


def _try_open_connection(connection: smtplib.SMTP, raw: bytes) -> bool:
    """Begin a mail, and return False if the connection is of no more use: servers end idle and old sessions."""
    try:
        _begin_mail(connection, raw)
    except (OSError, Undeliverable):
        _close(connection)
        return False
    return True


def _begin_mail(connection: smtplib.SMTP, raw: bytes) -> None:
    connection.ehlo_or_helo_if_needed()
    code, reason = connection.mail(
        settings.SERVICE_ADDRESS, [f"SIZE={len(raw)}"] if connection.has_extn("size") else []
    )
    if code != 250:
        raise refusal("MAIL", code, reason)


def _finish_mail(connection: smtplib.SMTP, to: str, raw: bytes) -> None:
    with slow_domains.awaiting_answer(to):
        code, reason = connection.rcpt(to)
    if code not in (250, 251):
        raise refusal("RCPT", code, reason)
    code, reason = connection.docmd("DATA")
    if code != 354:
        raise refusal("DATA", code, reason)
    connection.send(_as_data(raw))
    code, reason = connection.getreply()
    if code != 250:
        raise refusal("DATA", code, reason)


def _as_data(raw: bytes) -> bytes:
    """Double each dot that begins a line, and add the end-of-data line (RFC 5321, 4.5.2).

    `SMTP.data` does the same with a regular expression, which was measured at four times the processor time.
    """
    stuffed = (b"\n" + raw).replace(b"\n.", b"\n..")[1:]
    return stuffed + (b".\r\n" if stuffed.endswith(b"\r\n") else b"\r\n.\r\n")


def _close(connection: smtplib.SMTP | None) -> None:
    if connection:
        with suppress(OSError):
            connection.close()
