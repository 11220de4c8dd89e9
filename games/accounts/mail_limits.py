"""Caps on the mail that someone can make us send to an address that is not theirs."""

import ipaddress
from datetime import timedelta

from games.core.rate_limits import RateLimit
from games.models import Player

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)

FROM_CLIENT = RateLimit("mail from a client", 100, _DAY)
FROM_SENDER = RateLimit("mail from a sender", 30, _DAY)
TO_UNCONFIRMED = RateLimit("mail to an unconfirmed address", 5, _DAY)

# The first is the smaller, so that a single stranger cannot use up a player's way in.
LINKS_FROM_CLIENT = RateLimit("links to a mailbox from a client", 5, _HOUR)
LINKS_TO_MAILBOX = RateLimit("links to a mailbox", 10, _HOUR)
LINKS_TO_MAILBOX_DAILY = RateLimit("links to a mailbox in a day", 30, _DAY)


def may_send(*, sender: Player | str | None, client: str | None) -> bool:
    """Count one mail that `sender` asked for from `client`. It treats all addresses alike, so it may be shown."""
    if client and not FROM_CLIENT.consume(client_network(client)):
        return False
    if isinstance(sender, Player):
        return FROM_SENDER.consume(canonical_mailbox(sender.email) if sender.email else sender.pk)
    return not sender or FROM_SENDER.consume(canonical_mailbox(sender))


def may_receive(address: str) -> bool:
    """Its answer tells whether an address is known, so no page may show it."""
    return Player.objects.filter(email=address, confirmed=True).exists() or TO_UNCONFIRMED.consume(
        canonical_mailbox(address)
    )


def may_ask_for_link(address: str, client: str) -> bool:
    """Count one sign-in or confirmation link. It treats all addresses alike, so its answer may be shown."""
    box = canonical_mailbox(address)
    return (
        LINKS_FROM_CLIENT.consume(f"{box} {client_network(client)}")
        and LINKS_TO_MAILBOX.consume(box)
        and LINKS_TO_MAILBOX_DAILY.consume(box)
    )


def canonical_mailbox(address: str) -> str:
    """One spelling for the addresses that reach one inbox: no `+tag`, and no dots at Gmail."""
    local, _at, domain = address.lower().rpartition("@")
    local = local.partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        return f"{local.replace('.', '')}@gmail.com"
    return f"{local}@{domain}"


def client_network(client: str) -> str:
    """One spelling for the addresses of one subscriber, who with IPv6 has a whole /64."""
    try:
        address = ipaddress.ip_address(client)
    except ValueError:
        return client
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
