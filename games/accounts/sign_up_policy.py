"""The operator's say over who may join."""

from django.conf import settings
from django.db.models import Q

from games.models import Player


def may_sign_up(address: str) -> bool:
    """Whether this clean address may have an account: it has one, or an invitation, or the site is open to it.

    The answer tells whether an address is known, so no page may show it.
    """
    members = Player.objects.filter(Q(confirmed=True) | Q(seats__isnull=False))
    return open_to(address) or members.filter(email=address).exists()


def open_to(address: str) -> bool:
    """Whether a newcomer with this clean address may join. It is the same for a known address, so it may be shown."""
    return bool(settings.SIGN_UP) and domain_allowed(address)


def domain_allowed(address: str) -> bool:
    return not settings.SIGN_UP_DOMAINS or address.rpartition("@")[2] in settings.SIGN_UP_DOMAINS
