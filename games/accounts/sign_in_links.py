"""Passwordless sign-in: mails a single-use link, and redeems it."""

from games.core.declined import Declined
from games.core.player_identity import get_or_create_player
from games.core.transactions import atomic_write
from games.models import FirstVisit, MailedLink, Player
from games.text import _, language

from . import mail_limits, mailed_links
from .address_confirmation import confirm_address
from .sign_up_policy import may_sign_up


def request_sign_in_link(address: str, *, client: str, next_path: str = "") -> None:
    """Mail a sign-in link to this normalised address, if it may have an account.

    Raises Declined past a rate limit, but never because the address is unknown.
    """
    mailed_links.count_request(address, sender=None, client=client)
    with atomic_write():
        if may_sign_up(address) and mail_limits.may_receive(address):
            player = get_or_create_player(address, language=language())
            _adopt_language(player)
            mailed_links.send_link(mailed_links.create_link(player, MailedLink.Purpose.SIGN_IN, address, next_path))


def redeem_sign_in_link(link: MailedLink) -> bool:
    """Use up the link, confirm its address, and return whether this is the first sign-in. Raises Declined."""
    player = link.player
    with atomic_write():
        mailed_links.consume_link(link)
        if not may_sign_up(link.address):
            raise Declined(_("This site takes no new players just now."))
        _adopt_language(player)
        confirm_address(player)
        return FirstVisit.objects.get_or_create(player=player)[1]


def _adopt_language(player: Player) -> None:
    """Give an unconfirmed player the active language, since the stored one is only somebody else's guess."""
    if not player.confirmed and player.language != language():
        player.language = language()
        player.save(update_fields=["language"])
