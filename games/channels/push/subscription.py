"""Validates the push subscription that a browser reports."""

from typing import Any, NamedTuple

from games.channels.http import ssrf
from games.channels.http.errors import Failure, NotDelivered, explain
from games.channels.http.target_url import Target
from games.core.declined import Declined
from games.models.integrations import MAX_PUSH_URL_LENGTH
from games.text import _

from . import crypto

_LOOKUP_SECONDS = 2.0  # a web request waits for it


class Subscription(NamedTuple):
    """The fields have the names of their columns in `PushDevice`."""

    endpoint: str
    public_key: str
    auth_secret: str
    server_key: str


def read_subscription(data: Any) -> Subscription:
    """Read the JSON of a browser's PushSubscription, with `serverKey` added. Raises Declined."""
    try:
        endpoint, server_key = data["endpoint"], data["serverKey"]
        keys = crypto.clean_browser_keys(data["keys"]["p256dh"], data["keys"]["auth"])
        if _is_push_url(endpoint) and isinstance(server_key, str):
            return Subscription(endpoint, *keys, server_key)
    except (LookupError, TypeError, ValueError):
        pass
    raise Declined(_("This browser gave an address for notifications that the site cannot use."))


def require_public_host(subscription: Subscription) -> None:
    """Raise Declined if the address leads into a private network. A failed lookup passes, as each push checks anew."""
    host = Target.parse(subscription.endpoint).host
    if ssrf.is_private_without_lookup(host) or _resolves_to_private(host):
        raise Declined(explain(Failure.PRIVATE))


def _is_push_url(url: object) -> bool:
    if not (isinstance(url, str) and len(url) <= MAX_PUSH_URL_LENGTH and url.isascii() and url.isprintable()):
        return False
    target = Target.parse(url)
    return target.tls and not target.authorization and ":" not in target.host  # py-vapid takes no IPv6 literal


def _resolves_to_private(host: str) -> bool:
    try:
        ssrf.resolve_allowed_addresses(host, _LOOKUP_SECONDS)
    except NotDelivered as error:
        return error.failure is Failure.PRIVATE
    return False
