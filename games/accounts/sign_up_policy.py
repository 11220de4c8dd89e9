"""Decides which addresses may have an account, from the SIGN_UP and SIGN_UP_DOMAINS settings."""

from django.conf import settings
from django.db.models import Q

from games.models import Member, Player


def may_sign_up(address: str) -> bool:
    """Return whether this normalised address has an account or an invitation, or may sign up without one.

    The result reveals whether the address is known, so no page may show it.
    """
    invited = Q(seats__isnull=False) | Q(memberships__state=Member.State.INVITED)
    return is_sign_up_open(address) or Player.objects.filter(Q(confirmed=True) | invited, email=address).exists()


def is_sign_up_open(address: str) -> bool:
    """Return whether the settings let this address sign up. The result reveals no account, so it is safe to show."""
    return bool(settings.SIGN_UP) and domain_allowed(address)


def domain_allowed(address: str) -> bool:
    return not settings.SIGN_UP_DOMAINS or address.rpartition("@")[2] in settings.SIGN_UP_DOMAINS
