"""Validates a URL that a player gave, and splits it into the parts that a request needs."""

import re
from base64 import b64encode
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|[0-9a-f]*:[0-9a-f:.]+")
_UNESCAPED_CHARACTERS = "%/?:@!$&'()*+,;=[]~"


class Target(NamedTuple):
    """The parts of a URL, ready for an HTTP request."""

    tls: bool
    host: str  # in ASCII, with no brackets
    port: int
    authority: str  # for the Host header
    path: str  # with the query
    authorization: str  # from a name and password in the URL

    @staticmethod
    def parse(url: str) -> "Target":
        """Split an http or https URL into its parts. Raises ValueError for anything else."""
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        if (
            parts.scheme not in _DEFAULT_PORTS
            or not _HOST.fullmatch(host)
            or parts.port == 0
            or re.search(r"[\s\\]", url)
        ):
            raise ValueError("not a web address")
        authority = (f"[{host}]" if ":" in host else host) + (f":{parts.port}" if parts.port else "")
        path = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), safe=_UNESCAPED_CHARACTERS)
        login = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
        authorization = "" if login == ":" else f"Basic {b64encode(login.encode()).decode()}"
        return Target(
            parts.scheme == "https", host, parts.port or _DEFAULT_PORTS[parts.scheme], authority, path, authorization
        )
