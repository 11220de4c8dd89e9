"""A webhook's URL, as pasted and as used."""

import re
from base64 import b64encode
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from games.core.declined import Declined
from games.core.player_identity import clean_line
from games.models.integrations import MAX_WEBHOOK_URL_LENGTH
from games.text import _

_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|[0-9a-f]*:[0-9a-f:.]+")
_ALREADY_FINE = "%/?:@!$&'()*+,;=[]~"


class Target(NamedTuple):
    tls: bool
    host: str  # in ASCII, with no brackets
    port: int
    authority: str  # for the Host header
    path: str  # with the query
    authorization: str  # from a name and password in the URL

    @staticmethod
    def of(url: str) -> "Target":
        """Raises ValueError."""
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        if parts.scheme not in _PORTS or not _HOST.fullmatch(host) or parts.port == 0 or re.search(r"[\s\\]", url):
            raise ValueError("not a web address")
        authority = (f"[{host}]" if ":" in host else host) + (f":{parts.port}" if parts.port else "")
        path = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), safe=_ALREADY_FINE)
        login = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
        authorization = "" if login == ":" else f"Basic {b64encode(login.encode()).decode()}"
        return Target(parts.scheme == "https", host, parts.port or _PORTS[parts.scheme], authority, path, authorization)


def clean_url(text: str) -> str:
    """Without what a copy brings along, and with https:// where no scheme was typed. Raises Declined."""
    url = clean_line(text[: 2 * MAX_WEBHOOK_URL_LENGTH]).strip("<>\"'“”` ")
    url = url if "://" in url else f"https://{url}"
    if len(url) > MAX_WEBHOOK_URL_LENGTH:
        raise Declined(_("A webhook's address has at most {most} characters.", most=MAX_WEBHOOK_URL_LENGTH))
    try:
        Target.of(url)
    except ValueError:
        example = "https://ntfy.sh/my-topic"
        raise Declined(_("That is not a web address. One looks like {example}", example=example)) from None
    return url
