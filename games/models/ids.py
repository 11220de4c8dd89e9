import secrets
from base64 import b32encode


def unguessable() -> str:
    """100 random bits, in 20 lower-case letters and digits."""
    return b32encode(secrets.token_bytes(15)).decode().lower()[:20]
