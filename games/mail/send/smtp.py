"""Sends mail through an SMTP server. Each thread keeps its connection open between mails."""

import re
import smtplib
import threading
from contextlib import suppress

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend

from games.core import tokens
from games.mail.parse.bounce_reports import means_dead_address
from games.notices.channel import Undeliverable

_thread_local = threading.local()
# Refusals that the operator can fix, or that end by tomorrow. The mail is retried, even after a 5xx code.
_RETRYABLE_REFUSAL = re.compile(
    rb"\bsender\b|\brelay(ing| access)\b|\bauthenticat|\b(sending|daily) (quota|limit)", re.I
)


def send(to: str, raw: bytes) -> None:
    """Send a mail to one address. Raises Undeliverable."""
    reused = getattr(_thread_local, "connection", None) is not None
    try:
        _connection().sendmail(settings.SERVICE_ADDRESS, [to], raw)
    except smtplib.SMTPRecipientsRefused as refused:
        code, reason = refused.recipients[to]
        reply = _redact_reply(code, reason)
        permanent = code >= 500 and code != 530 and not _RETRYABLE_REFUSAL.search(reason)
        raise Undeliverable(reply, permanent=permanent, dead_address=permanent and means_dead_address(reply)) from None
    except smtplib.SMTPDataError as refused:
        reply = _redact_reply(refused.smtp_code, refused.smtp_error)
        raise Undeliverable(reply, permanent=refused.smtp_code >= 500) from None
    except OSError as error:  # includes a refused login or sender, which the operator can fix, so the mail is retried
        close_connection()
        if reused and "timed out" not in str(error):  # the server had closed the idle connection
            return send(to, raw)
        raise Undeliverable(f"{type(error).__name__}: {error}") from None


def close_connection() -> None:
    """Close this thread's connection, if it has one."""
    connection, _thread_local.connection = getattr(_thread_local, "connection", None), None
    if connection:
        with suppress(OSError):
            connection.close()


def _connection() -> smtplib.SMTP:
    connection: smtplib.SMTP | None = getattr(_thread_local, "connection", None)
    if connection is None:
        backend = EmailBackend()
        backend.open()
        connection = _thread_local.connection = backend.connection
    assert connection is not None
    return connection


def _redact_reply(code: int, reason: bytes | str) -> str:
    """Return a server's reply as one line without tokens, fit to show to the operator."""
    text = reason.decode("ascii", "replace") if isinstance(reason, bytes) else reason
    return f"{code} " + re.sub(tokens.PATTERN, "…", " ".join(text.split()), flags=re.IGNORECASE)
