"""Protects against SSRF: stops a webhook or a push from reaching loopback, private and other non-public addresses."""

import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings

from .errors import Failure, NotDelivered

Address = IPv4Address | IPv6Address

_GLOBAL_UNICAST = ip_network("2000::/3")  # the rest of IPv6 is local, reserved, or wraps an IPv4 address
# These are not public, although `is_global` says so in some versions of Python.
_NON_PUBLIC_NETWORKS = [
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("168.63.129.16/32"),  # Azure's host agent
    ip_network("2001::/23"),  # Teredo, and other protocol assignments
    ip_network("2002::/16"),  # 6to4
    ip_network("3fff::/20"),  # documentation
]


def is_allowed(address: Address) -> bool:
    """Return whether the address is public, or in a network that the operator allows with WEBHOOK_NETWORKS."""
    if any(address in network for network in settings.WEBHOOK_NETWORKS):
        return True
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return (
        address.is_global
        and not address.is_multicast
        and not any(address in network for network in _NON_PUBLIC_NETWORKS)
    )


def is_private_without_lookup(host: str) -> bool:
    """Return whether the host is forbidden even without a DNS lookup, so that a form can refuse it at once.

    The check that counts is `resolve_allowed_addresses`, at each delivery.
    """
    if f".{host.rstrip('.')}".endswith(".localhost"):
        return not is_allowed(IPv4Address("127.0.0.1"))
    with suppress(ValueError, OSError):  # inet_aton also reads 127.1, 0x7f000001 and the like
        return not is_allowed(ip_address(host if ":" in host else socket.inet_aton(host)))
    return False


def resolve_allowed_addresses(host: str, timeout_seconds: float) -> list[Address]:
    """Resolve the host and return its addresses. Raises NotDelivered if that fails or any of them is forbidden.

    Connect to these addresses and never to the name, since a second lookup may give others (DNS rebinding).
    """
    lookup: Future[list[Address]] = Future()
    threading.Thread(target=_look_up, args=(host, lookup), daemon=True).start()  # getaddrinfo has no timeout
    try:
        addresses = lookup.result(timeout_seconds)
    except TimeoutError:
        raise NotDelivered(Failure.TOO_SLOW) from None
    if not addresses:
        raise NotDelivered(Failure.UNKNOWN_HOST)
    if not all(map(is_allowed, addresses)):
        raise NotDelivered(Failure.PRIVATE)
    return addresses


def _look_up(host: str, lookup: Future[list[Address]]) -> None:
    try:
        answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
        lookup.set_result(list(dict.fromkeys(ip_address(answer[4][0]) for answer in answers)))
    except (OSError, ValueError):
        lookup.set_result([])
