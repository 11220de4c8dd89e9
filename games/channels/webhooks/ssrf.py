"""Keeping webhooks out of the networks that only this machine can reach."""

import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings

from .errors import Failure, NotDelivered

Address = IPv4Address | IPv6Address

_GLOBAL_UNICAST = ip_network("2000::/3")  # the rest of IPv6 is local, reserved, or wraps an IPv4 address
# Not public, though some versions of Python take them to be
_SPECIAL = [
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("168.63.129.16/32"),  # Azure's host agent
    ip_network("2001::/23"),  # Teredo, and other protocol assignments
    ip_network("2002::/16"),  # 6to4
    ip_network("3fff::/20"),  # documentation
]


def is_allowed(address: Address) -> bool:
    """True for a public address, and for one in a network that the operator has named."""
    if any(address in network for network in settings.WEBHOOK_NETWORKS):
        return True
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _SPECIAL)


def is_plainly_private(host: str) -> bool:
    """What can be told without a resolver, so that a form can refuse at once. `checked_addresses` decides."""
    if f".{host.rstrip('.')}".endswith(".localhost"):
        return not is_allowed(IPv4Address("127.0.0.1"))
    with suppress(ValueError, OSError):  # inet_aton also reads 127.1, 0x7f000001 and the like
        return not is_allowed(ip_address(host if ":" in host else socket.inet_aton(host)))
    return False


def checked_addresses(host: str, seconds: float) -> list[Address]:
    """Resolve the host once. Connect to these and never to the name, whose answer may change.

    Raises NotDelivered, also where only one of them is not allowed.
    """
    found: Future[list[Address]] = Future()
    threading.Thread(target=_look_up, args=(host, found), daemon=True).start()  # getaddrinfo has no timeout
    try:
        addresses = found.result(seconds)
    except TimeoutError:
        raise NotDelivered(Failure.TOO_SLOW) from None
    if not addresses:
        raise NotDelivered(Failure.UNKNOWN_HOST)
    if not all(map(is_allowed, addresses)):
        raise NotDelivered(Failure.PRIVATE)
    return addresses


def _look_up(host: str, found: Future[list[Address]]) -> None:
    try:
        answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
        found.set_result(list(dict.fromkeys(ip_address(answer[4][0]) for answer in answers)))
    except (OSError, ValueError):
        found.set_result([])
