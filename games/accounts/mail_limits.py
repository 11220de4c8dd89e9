"""Rate limits on mail that anyone can make the site send to somebody else, such as invitations and sign-in links."""

import ipaddress
from datetime import timedelta

from games.core.rate_limits import RateLimit
from games.models import Player

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)

_CLUB_DAY = 120  # a club of 100, with some addresses typed again

CLIENT_LIMIT = RateLimit("mail from a client", _CLUB_DAY, _DAY)  # a whole office may sign in from one IP address
SENDER_LIMIT = RateLimit("mail from a sender", 30, _DAY)
UNCONFIRMED_RECIPIENT_LIMIT = RateLimit("mail to an unconfirmed address", 5, _DAY)

# These are counted apart, so that inviting a club leaves its organiser and their office their sign-in links.
CLUB_SENDER_LIMIT = RateLimit("club invitations from a sender", _CLUB_DAY, _DAY)
CLUB_CLIENT_LIMIT = RateLimit("club invitations from a client", _CLUB_DAY, _DAY)

# The limit for one client is the lowest, so that one attacker cannot use up a player's sign-in links.
CLIENT_LINK_LIMIT = RateLimit("links to a mailbox from a client", 5, _HOUR)
HOURLY_LINK_LIMIT = RateLimit("links to a mailbox", 10, _HOUR)
DAILY_LINK_LIMIT = RateLimit("links to a mailbox in a day", 30, _DAY)


def may_send(*, sender: Player | str | None, client: str | None) -> bool:
    """Count one mail against the limits of its sender and their IP address, and return whether it may be sent.

    The result does not depend on the recipient, so it is safe to show.
    """
    if client and not CLIENT_LIMIT.consume(client_network(client)):
        return False
    if isinstance(sender, Player):
        return SENDER_LIMIT.consume(canonical_mailbox(sender.email) if sender.email else sender.pk)
    return not sender or SENDER_LIMIT.consume(canonical_mailbox(sender))


def may_invite_to_club(count: int, *, sender: Player, client: str) -> bool:
    """Like `may_send`, for so many invitations to a club. After False, roll the transaction back."""
    mailbox = canonical_mailbox(sender.email) if sender.email else sender.pk
    limits = [(CLUB_SENDER_LIMIT, mailbox), *([(CLUB_CLIENT_LIMIT, client_network(client))] if client else [])]
    return all(limit.consume(who, count) for limit, who in limits)


def may_receive(address: str) -> bool:
    """Return whether this address may be mailed. A mail to an unconfirmed address counts against a daily limit.

    The result reveals whether the address has an account, so no page may show it.
    """
    return Player.objects.filter(email=address, confirmed=True).exists() or UNCONFIRMED_RECIPIENT_LIMIT.consume(
        canonical_mailbox(address)
    )


def may_ask_for_link(address: str, client: str) -> bool:
    """Count one request for a sign-in or confirmation link, and return whether it is within the limits.

    Known and unknown addresses are treated alike, so the result is safe to show.
    """
    mailbox = canonical_mailbox(address)
    return (
        CLIENT_LINK_LIMIT.consume(f"{mailbox} {client_network(client)}")
        and HOURLY_LINK_LIMIT.consume(mailbox)
        and DAILY_LINK_LIMIT.consume(mailbox)
    )


def canonical_mailbox(address: str) -> str:
    """Return one spelling for all addresses that reach the same inbox: no `+tag`, and no dots at Gmail."""
    local, _at, domain = address.lower().rpartition("@")
    local = local.partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        return f"{local.replace('.', '')}@gmail.com"
    return f"{local}@{domain}"


def client_network(client: str) -> str:
    """Return the rate-limit key for an IP address. For IPv6 that is its /64, since one subscriber has all of it."""
    try:
        address = ipaddress.ip_address(client)
    except ValueError:
        return client
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
