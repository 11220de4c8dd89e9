"""Sending through a provider's API, by Anymail."""

import threading
from typing import Any

from anymail.exceptions import AnymailError, AnymailInvalidAddress, AnymailRecipientsRefused
from anymail.message import AnymailMessage
from anymail.utils import EmailAddress
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import get_connection

from games.notices.channel import Undeliverable

from .message import RenderedMail

_OPERATORS_TO_MEND = (401, 402, 403, 404, 408, 429)  # a key, a bill or a quota: the mail waits for that
_kept = threading.local()


def send(mail: RenderedMail) -> str:
    """Returns the provider's id for the mail. Raises Undeliverable, whose words are never the provider's own."""
    message = _message(mail)
    try:
        _connection().send_messages([message])
    except (AnymailRecipientsRefused, AnymailInvalidAddress):
        raise Undeliverable("the provider refuses this address", dead_address=True) from None
    except (AnymailError, ImproperlyConfigured) as problem:
        _kept.connection = None
        status = getattr(problem, "status_code", None) or 0
        permanent = 400 <= status < 500 and status not in _OPERATORS_TO_MEND
        raise Undeliverable(f"{type(problem).__name__} {status or ''}".strip(), permanent=permanent) from None
    if "failed" in (message.anymail_status.status or ()):
        raise Undeliverable("the provider could not take the mail")
    given = message.anymail_status.message_id
    return "" if given is None else str(given).strip("<>")


def _message(mail: RenderedMail) -> Any:
    """With no Message-ID of ours, which several providers refuse or replace."""
    message = AnymailMessage(
        subject=mail.subject,
        body=mail.text,
        from_email=_mailbox(mail.from_name, settings.SERVICE_ADDRESS),
        to=[_mailbox(mail.to_name, mail.to)],
        reply_to=[mail.reply_to] if mail.reply_to else [],
        headers=mail.headers,
    )
    if mail.html:
        message.attach_alternative(mail.html, "text/html")
    return message


def _mailbox(name: str, address: str) -> str:
    return str(EmailAddress(name, address).address)


def _connection() -> Any:
    if getattr(_kept, "connection", None) is None:
        connection = get_connection()
        connection.open()
        _kept.connection = connection
    return _kept.connection
