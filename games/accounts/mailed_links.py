"""Single-use, short-lived links that are mailed to sign a player in or to confirm a new address.

A link's token is its row's id plus a signature made with SECRET_KEY, which is not in the database. The token is
computed when the mail is composed, so it is never stored.
"""

import re
import unicodedata
from base64 import b32encode
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from games.core import links
from games.core.declined import Declined
from games.models import MailedLink, Player
from games.notices import kinds, outbox
from games.text import _

from . import mail_limits

LIFETIME = timedelta(minutes=30)
_TOKEN = re.compile(r"[a-z2-7]{44}")
_ID_LENGTH = 20
CODE_DIGITS = 8


def count_request(address: str, *, sender: Player | None, client: str) -> None:
    """Count a request for a link. Raises Declined past a rate limit, which is the same for unknown addresses."""
    if not mail_limits.may_send(sender=sender, client=client):
        raise Declined(_("You have asked for too many mails today. Try again tomorrow."), code="rate_limited")
    if not mail_limits.may_ask_for_link(address, client):
        message = _("Too many links have been asked for this address. Use the newest one, or try again later.")
        raise Declined(message, code="rate_limited")


def create_link(player: Player, purpose: str, address: str, next_path: str = "") -> MailedLink:
    expires_at = timezone.now() + LIFETIME
    return player.mailed_links.create(purpose=purpose, address=address, next=next_path, expires_at=expires_at)


def send_link(link: MailedLink) -> None:
    kind = kinds.SignInLink if link.purpose == MailedLink.Purpose.SIGN_IN else kinds.NewAddressLink
    outbox.notify_player(link.player, kind(link=link.pk), address=link.address, asked_for=True)


def get_unexpired(link_id: str, purpose: str) -> MailedLink | None:
    unexpired = MailedLink.objects.filter(expires_at__gt=timezone.now(), purpose=purpose)
    return unexpired.select_related("player").filter(pk=link_id).first()


def url_of(link: MailedLink) -> str:
    return links.site(f"/{link.purpose}/{_token(link, settings.SECRET_KEY)}/")


def find_by_token(token: str, purpose: str) -> MailedLink | None:
    """Return the unexpired link that has this token, if any. It stays valid, so a mail scanner cannot use it up."""
    token = token.lower()
    link = get_unexpired(token[:_ID_LENGTH], purpose) if _TOKEN.fullmatch(token) else None
    return link if link and any(constant_time_compare(token, _token(link, secret)) for secret in _secrets()) else None


def code_of(link: MailedLink) -> str:
    """Return a number that shows, as the link does, that someone has read its mail. Limit the tries at it."""
    return _code(link, settings.SECRET_KEY)  # in one piece, since right-to-left text would swap groups of digits


def has_code(link: MailedLink, typed: str) -> bool:
    """Return whether the text holds the link's code, in the digits of any script."""
    code = "".join(str(unicodedata.decimal(character)) for character in typed if character.isdecimal())
    return any(constant_time_compare(code, _code(link, secret)) for secret in _secrets())


def consume_link(link: MailedLink) -> None:
    """Delete the link, inside `atomic_write`. Of concurrent callers, one succeeds and the others get Declined."""
    deleted, _kinds = MailedLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise Declined(_("This link has been used already."))


def _secrets() -> tuple[str | bytes, ...]:
    return (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)


def _code(link: MailedLink, secret: str | bytes) -> str:
    signature = salted_hmac("code of a mailed link", _token(link, secret), secret, algorithm="sha256").digest()
    return str(int.from_bytes(signature) % 10**CODE_DIGITS).zfill(CODE_DIGITS)


def _token(link: MailedLink, secret: str | bytes) -> str:
    payload = f"{link.pk} {link.purpose} {link.address} {link.player.key}"
    signature = salted_hmac("mailed link", payload, secret, algorithm="sha256").digest()
    return link.pk + b32encode(signature[:15]).decode().lower()
