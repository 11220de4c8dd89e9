"""One POST to a stranger's server.

It uses a bare socket, because an HTTP library resolves the name again, times each read and not the whole, and
may log the URL. So no proxy is used and no redirect is followed either.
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
from .ssrf import Address, checked_addresses
from .target_url import Target

SECONDS = 10.0  # for all of it, from the resolver to the answer
MAX_BYTES = 16 * 1024  # read of an answer, of which only the status counts
_MAX_ADDRESSES = 3
_FINAL_STATUS = re.compile(rb"(?:\A|\n\r?\n)HTTP/1\.[01] ([2-5]\d\d)\s")  # after any 1xx answers


def post(target: Target, headers: Mapping[str, str], body: bytes) -> int:
    """Returns the answer's status, which is 2xx. Raises NotDelivered."""
    deadline = time.monotonic() + SECONDS
    addresses = checked_addresses(target.host, SECONDS)
    try:
        with _connect(addresses[:_MAX_ADDRESSES], target.port, deadline) as plain:
            plain.settimeout(_left(deadline))
            with _trust().wrap_socket(plain, server_hostname=target.host.rstrip(".")) if target.tls else plain as line:
                line.settimeout(_left(deadline))
                _send(line, target, headers, body)
                status = _read_status(line, deadline)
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
    *others, last = addresses
    for address in others:
        with suppress(OSError):
            return _connect_to(address, port, _left(deadline) / len(addresses))
    return _connect_to(last, port, _left(deadline))


def _connect_to(address: Address, port: int, seconds: float) -> socket.socket:
    line = socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET)
    try:
        line.settimeout(seconds)
        line.connect((str(address), port))
    except BaseException:
        line.close()
        raise
    return line


def _send(line: socket.socket, target: Target, headers: Mapping[str, str], body: bytes) -> None:
    own = {"Host": target.authority, "User-Agent": "splendor-by-mail", "Connection": "close"}
    if target.authorization:
        own["Authorization"] = target.authorization
    connection = HTTPConnection(target.host, target.port)
    connection.sock = line
    connection.request("POST", target.path, body, {**own, **headers})


def _read_status(line: socket.socket, deadline: float) -> int:
    answer = b""
    while not (found := _FINAL_STATUS.search(answer)):
        if len(answer) >= MAX_BYTES:
            raise NotDelivered(Failure.NOT_HTTP)
        line.settimeout(_left(deadline))
        if not (more := line.recv(MAX_BYTES - len(answer))):
            raise NotDelivered(Failure.NOT_HTTP if answer else Failure.UNREACHABLE)
        answer += more
    return int(found[1])


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


@cache
def _trust() -> ssl.SSLContext:
    return ssl.create_default_context()
