"""Changes a player's email address.

The change needs both a signed-in browser and the new mailbox, so a mistyped address gives nobody the account. The
mailbox is proved by opening the mailed link in that browser, or by typing the link's code into it.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.core.declined import Declined
from games.core.locks import lock_account
from games.core.rate_limits import RateLimit
from games.models import MailedLink, Player
from games.notices import kinds, outbox
from games.privacy.erasure import begin_erasure
from games.text import _, join_list

from . import mail_limits, mailed_links
from .address_confirmation import ADDRESS_CONFIRMED_LISTENERS
from .recovery import mark_sent_mail_outdated, renew_key
from .second_accounts import can_take_over, has_only_accepted
from .sign_up_policy import domain_allowed

CODE_LIMIT = RateLimit("codes tried for a new address", 5, mailed_links.LIFETIME)


class AddressChange(NamedTuple):
    player: Player  # who has the new address by now
    old_address: str
    invitee: Player | None  # who had the new address, has at most accepted invitations, and is about to be erased


# Each is called in the transaction of a change, and returns a sentence for the player or "". games/apps.py fills it.
ADDRESS_CHANGED_LISTENERS: list[Callable[[AddressChange], str]] = []


def request_email_change(player: Player, address: str, *, client: str) -> None:
    """Mail a confirmation link to the new, normalised address. Raises Declined.

    An address that has an account is not refused here, which would reveal it. Only the mail says that it is taken.
    """
    if address == player.email:
        raise Declined(_("That is your address already."))
    if not domain_allowed(address):
        domains = join_list(settings.SIGN_UP_DOMAINS, either=True)
        raise Declined(_("This site takes only addresses at {domains}.", domains=domains))
    mailed_links.count_request(address, sender=player, client=client)
    with lock_account(player):
        _change_links(player).delete()
        link = mailed_links.create_link(player, MailedLink.Purpose.NEW_ADDRESS, address)
        refuses_mail = Player.objects.filter(email=address).exclude(mail=Player.Mail.OK).exists()
        if not refuses_mail and mail_limits.may_receive(address):
            mailed_links.send_link(link)


def cancel_email_change(player: Player) -> None:
    with lock_account(player):
        _change_links(player).delete()


def pending_link(player: Player) -> MailedLink | None:
    """Return the link to the new address that the player has asked for and not yet confirmed, if any."""
    return _change_links(player).filter(expires_at__gt=timezone.now()).first()


def is_taken(address: str) -> bool:
    """Return whether this address has an account that no change of address may take over."""
    owner = Player.objects.filter(email=address, confirmed=True).first()
    return owner is not None and not has_only_accepted(owner)


def would_block_a_change(address: str) -> bool:
    """Return whether signing in would make an account at an address to which another has just asked to move.

    An expired link counts for as long as it is stored, since its owner will want to ask again.
    """
    asked_for = MailedLink.objects.filter(purpose=MailedLink.Purpose.NEW_ADDRESS, address=address)
    return not is_taken(address) and asked_for.exists()


def check_code(link: MailedLink, typed: str) -> None:
    """Raise Declined unless this is the link's code. Call this outside a transaction, so that a wrong try counts."""
    if not CODE_LIMIT.consume(link.pk):
        message = _("You have tried {most} codes. Open the link in this browser instead.", most=CODE_LIMIT.limit)
        raise Declined(message, code="rate_limited")
    if not mailed_links.has_code(link, typed):
        raise Declined(_("That is not the code in the newest mail to {address}.", address=link.address))


def confirm_email_change(player: Player, link: MailedLink) -> list[str]:
    """Switch the account to the link's address, notify the old one, and say what came along. Raises Declined.

    Every link and reply address that was sent to the old mailbox stops working. Those in the new one go on working.
    """
    owners = Player.objects.filter(email=link.address)
    with lock_account(player, *owners.all()):
        mailed_links.consume_link(link)
        if invitee := owners.select_for_update().first():
            if not can_take_over(player, invitee):
                raise Declined(_("That address has an account of its own by now, so yours has not changed."))
            _release_address(invitee, player)
        change = AddressChange(player, player.email or "", invitee)
        _set_address(player, link.address)
        # The invitee's key has signed only what went to the new mailbox, so those links now lead to the player.
        renew_key(player, invitee.key if invitee else "")
        sentences = [listener(change) for listener in ADDRESS_CHANGED_LISTENERS]
        if invitee:
            begin_erasure(invitee)
        for listener in ADDRESS_CONFIRMED_LISTENERS:
            listener(player)
    return [sentence for sentence in sentences if sentence]


def _change_links(player: Player) -> QuerySet[MailedLink]:
    return player.mailed_links.filter(purpose=MailedLink.Purpose.NEW_ADDRESS)


def _release_address(invitee: Player, player: Player) -> None:
    """Take the invitee's address, name and invitation mails away first, or the erasure would remove what they match."""
    invitee.mails.exclude(kind=kinds.SignInLink.kind).update(player=player)
    invitee.email, invitee.name = None, ""
    invitee.save(update_fields=["email", "name"])


def _set_address(player: Player, address: str) -> None:
    if player.email and player.reachable:
        outbox.notify_player(player, kinds.AddressChanged(), address=player.email, asked_for=True)
    player.email, player.mail = address, Player.Mail.OK
    player.confirmed, player.guest = True, False
    player.calendar_key = player.calendar_key or player.key
    player.save(update_fields=["email", "mail", "confirmed", "guest", "calendar_key"])
    mark_sent_mail_outdated(player)
