"""Handing a written mail to whatever carries it."""

from django.conf import settings
from django.core.mail import get_connection

from games.core.transactions import atomic_write
from games.models import MailboxMail

from . import smtp
from .dkim_signing import key_pair, signed
from .message import RenderedMail, Undeliverable
from .mime import as_bytes

__all__ = ["RenderedMail", "Undeliverable", "check_settings", "send"]


def check_settings() -> None:
    """Raises ImproperlyConfigured for what would make every mail fail."""
    if settings.DKIM_KEY:
        key_pair(settings.DKIM_KEY)
    if settings.MAIL_PROVIDER:
        get_connection()


def send(mail: RenderedMail) -> str:
    """Returns the id that a provider gave the mail, if it has one of its own. Raises Undeliverable."""
    if settings.MAIL_PROVIDER:
        from . import provider  # most sites need not load Anymail

        return provider.send(mail)
    if settings.EMAIL_URL:
        smtp.send(mail.to, signed(as_bytes(mail)))
    else:
        with atomic_write():
            MailboxMail.objects.create(address=mail.to, raw=as_bytes(mail))
    return ""
