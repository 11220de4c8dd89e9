"""Addresses to listen on, and what they say about who can reach the site."""

import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games.core.server_address import is_loopback
from splendor_site import environment


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def address(text: str) -> Address:
    """HOST:PORT; with no host, loopback. Raises ValueError, as argparse expects."""
    host, _, port = text.rpartition(":")
    if not 0 <= int(port) <= 65535:
        raise ValueError(text)
    return Address(host.strip("[]") or "127.0.0.1", int(port))


def listen(at: Address, option: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in at.host else socket.AF_INET
        listener = socket.create_server(at, family=family, backlog=1024)
    except OSError as problem:
        reason = (problem.strerror or "").partition(" (")[0]
        raise ImproperlyConfigured(
            f"cannot listen on {at}: {reason}. Choose another with {option} HOST:PORT."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def settle_site(http: Address) -> None:
    """Take the site's URL from `--http` unless one is set, and open the local mailbox only where it is private."""
    given = environment.text("SPLENDOR_URL")
    if not given:
        host = socket.gethostname() if http.host in ("0.0.0.0", "::") else http.host
        settings.SITE_URL = f"http://{Address(host, http.port)}"
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, str(Address(host, 0)).removesuffix(":0")]
    private = is_loopback(http.host) and is_loopback(urlsplit(settings.SITE_URL).hostname or "")
    if not settings.EMAIL_URL and not private:
        raise ImproperlyConfigured(
            "this site is public and has no way to send mail. Set EMAIL_URL, such as smtp://127.0.0.1:25. "
            "The local mailbox page shows everyone's mail, so it is served on loopback only."
        )
    settings.LOCAL_MAILBOX = not settings.EMAIL_URL
    if not given and settings.DATA_FOLDER.is_dir():
        (settings.DATA_FOLDER / environment.URL_FILE).write_text(settings.SITE_URL + "\n")
