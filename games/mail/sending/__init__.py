"""Handing a written mail to whatever carries it."""

from django.conf import settings

from games.models import MailboxMail
from games.transactions import writing

from . import smtp
from .mime import as_bytes
from .signing import signed
from .written import Undeliverable, Written

__all__ = ["Undeliverable", "Written", "send"]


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
