"""Creates, revokes and checks players' API keys. Only a hash of each key is stored."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from games.core.declined import Declined
from games.core.locks import lock_account
from games.core.player_identity import clean_line
from games.core.transactions import atomic_write
from games.models import ApiKey, Player
from games.models.integrations import MAX_KEY_NAME_LENGTH
from games.text import _

MAX_KEYS = 10


def create_key(player: Player, name: str, *, newest_seen: int | None = None) -> str:
    """Create an API key and return it. It is not stored, so it can be shown only this once. Raises Declined.

    `newest_seen` is the id of the last key on the page that asks, or 0. It tells a reload from a wish for another key.
    """
    name = clean_line(name[: 10 * MAX_KEY_NAME_LENGTH])
    if not 0 < len(name) <= MAX_KEY_NAME_LENGTH:
        raise Declined(_("Give the key a name of at most {most} characters.", most=MAX_KEY_NAME_LENGTH))
    key = f"spl_{secrets.token_urlsafe(32)}"
    with lock_account(player):
        if newest_seen is not None and player.api_keys.filter(name=name, pk__gt=newest_seen).exists():
            message = _(
                "The key “{name}” is made already, and cannot be shown again. If you did not copy it, revoke it and "
                "make another.",
                name=name,
            )
            raise Declined(message, code="repeated")
        if player.api_keys.count() >= MAX_KEYS:
            raise Declined(_("You can have {most} keys. Revoke one first.", most=MAX_KEYS))
        player.api_keys.create(name=name, digest=_digest(key), ending=key[-4:])
    return key


def revoke_key(player: Player, key_id: int) -> None:
    with atomic_write():
        player.api_keys.filter(pk=key_id).delete()


def authenticate_key(key: str) -> Player | None:
    """Return the player who owns this key, if any. Record when it was used, at most once an hour."""
    api_key, now = ApiKey.objects.select_related("player").filter(digest=_digest(key)).first(), timezone.now()
    if api_key and (api_key.used_at is None or now - api_key.used_at > timedelta(hours=1)):
        with atomic_write():
            ApiKey.objects.filter(pk=api_key.pk).update(used_at=now)
    return api_key.player if api_key else None


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
