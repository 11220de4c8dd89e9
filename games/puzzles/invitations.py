"""Lets someone who is not signed in ask for the daily puzzle. Anyone can name an address, so it is asked first."""

from datetime import timedelta

from django.utils import timezone

from games.accounts import mail_limits, mailed_links
from games.accounts.address_confirmation import adopt_language, confirm_address
from games.accounts.sign_up_policy import may_sign_up
from games.core.declined import Declined
from games.core.locks import lock_players
from games.core.player_identity import get_or_create_player
from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write
from games.lobby.blocking import has_blocked
from games.models import MailedLink, Player
from games.notices import outbox
from games.notices.puzzle_kinds import PuzzleInvitation
from games.text import _, language

from . import subscriptions

LIFETIME = timedelta(days=2)
REQUEST_LIMIT = RateLimit("requests for the daily puzzle", 3, timedelta(days=1))
STRANGERS_LIMIT = RateLimit("strangers' requests for the daily puzzle", 200, timedelta(days=1))


def request_on_page(address: str, client: str) -> None:
    """Mail the question to a normalised address. Raises Declined, but never for what is known of the address."""
    if not mail_limits.may_send(sender=None, client=client):
        raise Declined(_("You have asked for too many mails today. Try again tomorrow."), code="rate_limited")
    with atomic_write():
        if not REQUEST_LIMIT.consume(mail_limits.canonical_mailbox(address)):
            message = _("Too many links have been asked for this address. Use the newest one, or try again later.")
            raise Declined(message, code="rate_limited")
        _invite(address)


def request_by_mail(address: str) -> bool:
    """Ask the sender of a mail whether they want the daily puzzle. Return whether they were asked."""
    return REQUEST_LIMIT.consume(mail_limits.canonical_mailbox(address)) and _invite(address)


def may_be_asked(address: str) -> bool:
    """Return whether this address may be mailed the question. It writes nothing."""
    player = Player.objects.filter(email=address).first()
    if not may_sign_up(address) or (player and not player.reachable):
        return False
    return bool(player and player.confirmed) or not (has_blocked(address) or STRANGERS_LIMIT.is_reached("all"))


def accept(link: MailedLink) -> subscriptions.Start:
    """Use up the link, confirm its address, and switch the daily puzzle on. Raises Declined."""
    with lock_players(link.player):
        mailed_links.consume_link(link)
        if not may_sign_up(link.address):
            raise Declined(_("This site takes no new players just now."))
        confirm_address(link.player)
        return subscriptions.subscribe(link.player)


def _invite(address: str) -> bool:
    if not (may_be_asked(address) and mail_limits.may_receive(address)):
        return False
    player = get_or_create_player(address, language=language())
    if not player.confirmed and not STRANGERS_LIMIT.consume("all"):
        return False
    adopt_language(player)
    expires_at = timezone.now() + LIFETIME
    link = player.mailed_links.create(purpose=MailedLink.Purpose.PUZZLES, address=address, expires_at=expires_at)
    outbox.notify_player(player, PuzzleInvitation(link.pk), asked_for=True)
    return True
