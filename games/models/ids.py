"""Random ids for games, players and links."""

import secrets
from base64 import b32encode


def unguessable() -> str:
    """Return 100 random bits as 20 lower-case letters and digits. Migrations import this by name."""
    return b32encode(secrets.token_bytes(15)).decode().lower()[:20]
