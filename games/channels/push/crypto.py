"""Signs a push as the site's (VAPID, RFC 8292) and encrypts it for one browser (RFC 8291).

The VAPID key is derived from the site's secret key. So it needs no setup, every process has the same one, a backup
holds it, and the database alone does not. The libraries are imported late, since many processes never need them.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.crypto import salted_hmac

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

_TOKEN_SECONDS = 12 * 3600  # RFC 8292 allows a day
_TOKEN_REUSE_SECONDS = 2 * 3600  # Apple asks for a new token at most once an hour
_PUBLIC_KEY_BYTES = 65  # an uncompressed point
_AUTH_SECRET_BYTES = 16


def server_key() -> str:
    """Return the public key with which a browser subscribes now."""
    return _public_key(settings.SECRET_KEY)


def is_server_key(public_key: str) -> bool:
    """Return whether the site can sign for this public key: it is the present one, or from before a rotation."""
    return _secret_key_for(public_key) is not None


def authorization(public_key: str, origin: str, now: datetime) -> str:
    """Return the Authorization header for the push service at `origin`. The key must pass `is_server_key`."""
    seconds = int(now.timestamp())
    expires = seconds - seconds % _TOKEN_REUSE_SECONDS + _TOKEN_SECONDS
    contact = settings.SITE_URL if settings.SITE_URL.startswith("https://") else f"mailto:{settings.SERVICE_ADDRESS}"
    return _sign(_secret_key_for(public_key), origin, contact, expires)


def encrypt(message: bytes, public_key: str, auth_secret: str) -> bytes:
    """Return the body of a push, which only the browser with these keys can read."""
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    one_time_key = ec.generate_private_key(ec.SECP256R1())
    keys = {"private_key": one_time_key, "dh": _decode(public_key), "auth_secret": _decode(auth_secret)}
    return bytes(http_ece.encrypt(message, version="aes128gcm", **keys))


def clean_browser_keys(public_key: str, auth_secret: str) -> tuple[str, str]:
    """Return a browser's two keys in base64url without padding. Raises ValueError if `encrypt` could not use them."""
    from cryptography.hazmat.primitives.asymmetric import ec

    point, secret = _decode(public_key), _decode(auth_secret)
    if (len(point), len(secret)) != (_PUBLIC_KEY_BYTES, _AUTH_SECRET_BYTES):
        raise ValueError("a key has the wrong length")
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    return encode(point), encode(secret)


def encode(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text: str) -> bytes:
    return urlsafe_b64decode(text + "=" * (-len(text) % 4))


def _secret_key_for(public_key: str) -> str | bytes | None:
    keys = (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    return next((key for key in keys if _public_key(key) == public_key), None)


@cache
def _private_key(secret_key: str | bytes) -> "EllipticCurvePrivateKey":
    """Derive the VAPID key. Every subscription depends on the result, so the derivation never changes."""
    from cryptography.hazmat.primitives.asymmetric import ec

    digest = salted_hmac("vapid key", "", secret_key, algorithm="sha256").digest()
    return ec.derive_private_key(1 + (int.from_bytes(digest) >> 1), ec.SECP256R1())  # below the order of the curve


@cache
def _public_key(secret_key: str | bytes) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    return encode(_private_key(secret_key).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


@lru_cache(maxsize=64)
def _sign(secret_key: str | bytes, audience: str, contact: str, expires: int) -> str:
    from py_vapid import Vapid02

    vapid = Vapid02(_private_key(secret_key), conf={"no-strict": True})  # strict refuses a site's URL with a port
    return str(vapid.sign({"aud": audience, "sub": contact, "exp": expires})["Authorization"])
