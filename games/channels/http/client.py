"""Sends one HTTP POST to an untrusted server.

It uses a plain socket, because an HTTP library would resolve the host again, time each read instead of the whole
request, and perhaps log the URL. As a result it uses no proxy and follows no redirect.
"""

import re
import socket
import ssl
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from http.client import HTTPConnection

from .errors import Failure, NotDelivered
from .ssrf import Address, resolve_allowed_addresses
from .target_url import Target

TIMEOUT_SECONDS = 10.0  # for the whole request, from the DNS lookup to the response
MAX_RESPONSE_BYTES = 16 * 1024  # only the status line is needed
_MAX_ADDRESSES = 3
_FINAL_STATUS = re.compile(rb"(?:\A|\n\r?\n)HTTP/1\.[01] ([2-5]\d\d)\s")  # skips any 1xx responses


def post(target: Target, headers: Mapping[str, str], body: bytes) -> int:
    """Post the body and return the response's 2xx status. Raises NotDelivered for any other outcome."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    addresses = resolve_allowed_addresses(target.host, TIMEOUT_SECONDS)
    try:
        with _connect(addresses[:_MAX_ADDRESSES], target.port, deadline) as plain:
            plain.settimeout(_seconds_left(deadline))
            hostname = target.host.rstrip(".")
            with _tls_context().wrap_socket(plain, server_hostname=hostname) if target.tls else plain as sock:
                sock.settimeout(_seconds_left(deadline))
                _send(sock, target, headers, body)
                status = _read_status(sock, deadline)
    except TimeoutError:
        raise NotDelivered(Failure.TOO_SLOW) from None
    except ssl.SSLError:
        raise NotDelivered(Failure.CERTIFICATE) from None
    except OSError:
        raise NotDelivered(Failure.UNREACHABLE) from None
    if status >= 300:
        raise NotDelivered(Failure.REDIRECT if status < 400 else Failure.REFUSED, status)
    return status


def _connect(addresses: Sequence[Address], port: int, deadline: float) -> socket.socket:
    """Connect to the first address that accepts. Each but the last gets only a share of the remaining time."""
    *others, last = addresses
    for address in others:
        with suppress(OSError):
            return _connect_to(address, port, _seconds_left(deadline) / len(addresses))
    return _connect_to(last, port, _seconds_left(deadline))


def _connect_to(address: Address, port: int, seconds: float) -> socket.socket:
    sock = socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET)
    try:
        sock.settimeout(seconds)
        sock.connect((str(address), port))
    except BaseException:
        sock.close()
        raise
    return sock


def _send(sock: socket.socket, target: Target, headers: Mapping[str, str], body: bytes) -> None:
    base_headers = {"Host": target.authority, "User-Agent": "splendor-by-mail", "Connection": "close"}
    if target.authorization:
        base_headers["Authorization"] = target.authorization
    connection = HTTPConnection(target.host, target.port)
    connection.sock = sock
    connection.request("POST", target.path, body, {**base_headers, **headers})


def _read_status(sock: socket.socket, deadline: float) -> int:
    response = b""
    while not (found := _FINAL_STATUS.search(response)):
        if len(response) >= MAX_RESPONSE_BYTES:
            raise NotDelivered(Failure.NOT_HTTP)
        sock.settimeout(_seconds_left(deadline))
        if not (chunk := sock.recv(MAX_RESPONSE_BYTES - len(response))):
            raise NotDelivered(Failure.NOT_HTTP if response else Failure.UNREACHABLE)
        response += chunk
    return int(found[1])


def _seconds_left(deadline: float) -> float:
    """Return the seconds until the deadline. Raises TimeoutError if it has passed."""
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


@cache
def _tls_context() -> ssl.SSLContext:
    return ssl.create_default_context()
