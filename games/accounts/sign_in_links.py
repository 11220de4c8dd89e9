"""Passwordless sign-in: mails a single-use link, and redeems it."""

from hashlib import sha256

from games.core.declined import Declined
from games.core.player_identity import get_or_create_player
from games.core.transactions import atomic_write
from games.models import FirstVisit, MailedLink
from games.text import _, language

from . import mail_limits, mailed_links
from .address_confirmation import adopt_language, confirm_address
from .sign_up_policy import may_sign_up


def request_sign_in_link(address: str, *, client: str, next_path: str = "") -> None:
    """Mail a sign-in link to this normalised address, if it may have an account.

    Raises Declined past a rate limit, but never because the address is unknown.
    """
    mailed_links.count_request(address, sender=None, client=client)
    with atomic_write():
        if may_sign_up(address) and mail_limits.may_receive(address):
            player = get_or_create_player(address, language=language())
            adopt_language(player)
            mailed_links.send_link(mailed_links.create_link(player, MailedLink.Purpose.SIGN_IN, address, next_path))


def find_link(token: str, browser: str) -> MailedLink | None:
    """Return the link that signs this browser in, if any. `browser` is a secret of its own, which signing in replaces.

    So a browser that used the link and never got the answer can try again, and no other can.
    """
    link = mailed_links.find_by_token(token, MailedLink.Purpose.SIGN_IN)
    return link or mailed_links.get_unexpired(_retry_id(token, browser), MailedLink.Purpose.RETRY)


def redeem_sign_in_link(link: MailedLink, token: str, browser: str) -> bool:
    """Use up the link, confirm its address, and return whether it gave the first sign-in. Raises Declined."""
    player = link.player
    if link.purpose == MailedLink.Purpose.RETRY:
        return FirstVisit.objects.filter(player=player, at__gte=link.expires_at - mailed_links.LIFETIME).exists()
    with atomic_write():
        mailed_links.consume_link(link)
        if not may_sign_up(link.address):
            raise Declined(_("This site takes no new players just now."))
        adopt_language(player)
        confirm_address(player)
        if browser:
            link.pk, link.purpose = _retry_id(token, browser), MailedLink.Purpose.RETRY
            link.save(force_insert=True)
        return FirstVisit.objects.get_or_create(player=player)[1]


def _retry_id(token: str, browser: str) -> str:
    return sha256(f"{token.lower()} {browser}".encode()).hexdigest()[:20]
