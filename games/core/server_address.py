"""The address of an external server, such as an SMTP or IMAP server, as parsed from a URL in the settings."""

import ipaddress
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ServerAddress:
    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    path: str


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
