"""Handing a written mail to whatever carries it."""

from django.conf import settings
from django.core.mail import get_connection

from games.models import MailboxMail
from games.transactions import writing

from . import smtp
from .mime import as_bytes
from .signing import key_pair, signed
from .written import Undeliverable, Written

__all__ = ["Undeliverable", "Written", "check_settings", "send"]


def check_settings() -> None:
    """Raises ImproperlyConfigured for what would make every mail fail."""
    if settings.DKIM_KEY:
        key_pair(settings.DKIM_KEY)
    if settings.MAIL_PROVIDER:
        get_connection()


def send(mail: Written) -> str:
    """Returns the id that a provider gave the mail, if it has one of its own. Raises Undeliverable."""
    if settings.MAIL_PROVIDER:
        from . import provider  # most sites need not load Anymail

        return provider.send(mail)
    if settings.EMAIL_URL:
        smtp.send(mail.to, signed(as_bytes(mail)))
    else:
        with writing():
            MailboxMail.objects.create(address=mail.to, raw=as_bytes(mail))
    return ""
