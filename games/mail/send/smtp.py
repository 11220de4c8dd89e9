"""Sending through an SMTP server, on a connection that each thread keeps."""

import re
import smtplib
import threading
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend

from games.core import tokens
from games.mail.parse.bounce_reports import means_dead_address
from games.notices.channel import Undeliverable

_kept = threading.local()
# The operator's to mend, or gone by tomorrow, so the mail waits.
_OUR_FAULT = re.compile(rb"\bsender\b|\brelay(ing| access)\b|\bauthenticat|\b(sending|daily) (quota|limit)", re.I)


class _QuickData(smtplib.SMTP):
    def data(self, msg: Any) -> tuple[int, bytes]:
        """For bytes with CRLF. The standard library's search for leading dots costs more than the whole dialogue."""
        code, said = self.docmd("data")
        if code != 354:
            raise smtplib.SMTPDataError(code, said)
        self.send(msg.removesuffix(b"\r\n").replace(b"\n.", b"\n..") + b"\r\n.\r\n")
        return self.getreply()


class _Backend(EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return smtplib.SMTP_SSL if self.use_ssl else _QuickData


def send(to: str, raw: bytes) -> None:
    """Raises Undeliverable."""
    reused = getattr(_kept, "connection", None) is not None
    try:
        _connection().sendmail(settings.SERVICE_ADDRESS, [to], raw)
    except smtplib.SMTPRecipientsRefused as refused:
        code, reason = refused.recipients[to]
        said, permanent = _said(code, reason), code >= 500 and code != 530 and not _OUR_FAULT.search(reason)
        raise Undeliverable(said, permanent=permanent, dead_address=permanent and means_dead_address(said)) from None
    except smtplib.SMTPDataError as refused:
        raise Undeliverable(_said(refused.smtp_code, refused.smtp_error), permanent=refused.smtp_code >= 500) from None
    except OSError as problem:  # a refused login or sender is the operator's to mend, so the mail waits for that
        hang_up()
        if reused and "timed out" not in str(problem):  # the server had closed an idle line
            return send(to, raw)
        raise Undeliverable(f"{type(problem).__name__}: {problem}") from None


def hang_up() -> None:
    connection, _kept.connection = getattr(_kept, "connection", None), None
    if connection:
        with suppress(OSError):
            connection.close()


def _connection() -> smtplib.SMTP:
    connection: smtplib.SMTP | None = getattr(_kept, "connection", None)
    if connection is None:
        backend = _Backend()
        backend.open()
        connection = _kept.connection = backend.connection
    assert connection is not None
    return connection


def _said(code: int, reason: bytes | str) -> str:
    text = reason.decode("ascii", "replace") if isinstance(reason, bytes) else reason
    return f"{code} " + re.sub(tokens.PATTERN, "…", " ".join(text.split()), flags=re.IGNORECASE)
