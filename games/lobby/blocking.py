"""The list of mailboxes that have blocked all invitations. Only a hash of each address is stored."""

import hashlib
from collections.abc import Iterable

from games.accounts.mail_limits import canonical_mailbox
from games.core.transactions import atomic_write
from games.models import Block, Player
from games.text import _


def block(player: Player) -> str:
    """Block all future invitations to the player's mailbox. No game changes, so no host can tell."""
    if player.email:
        with atomic_write():
            Block.objects.get_or_create(digest=_digest(player.email))
    return _("You will get no more invitations, from anyone.")


def unblock(player: Player) -> str:
    with atomic_write():
        Block.objects.filter(digest=_digest(player.email or "")).delete()
    return _("You can be invited again.")


def has_blocked(address: str) -> bool:
    return Block.objects.filter(digest=_digest(address)).exists()


def blocked_among(addresses: Iterable[str]) -> set[str]:
    """Like `has_blocked`, for many addresses in one query."""
    digests = {address: _digest(address) for address in addresses}
    found = set(Block.objects.filter(digest__in=digests.values()).values_list("digest", flat=True))
    return {address for address, digest in digests.items() if digest in found}


def _digest(address: str) -> str:
    return hashlib.sha256(f"no invitations for {canonical_mailbox(address)}".encode()).hexdigest()
