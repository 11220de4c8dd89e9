"""Signs outgoing mail with DKIM, for a site whose outgoing server does not sign it."""

from base64 import b64encode
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

# RFC 8058 requires both unsubscribe headers signed, and Reply-To decides where a move goes.
_SIGNED_HEADERS = (
    b"from to reply-to subject date message-id in-reply-to references list-unsubscribe list-unsubscribe-post "
    b"auto-submitted mime-version content-type"
).split()


def sign_mail(raw: bytes) -> bytes:
    """Return the mail with a DKIM-Signature header, or unchanged if no key is set."""
    if not settings.DKIM_KEY:
        return raw
    import dkim

    selector, domain = settings.DKIM_SELECTOR.encode(), settings.SERVICE_ADDRESS.partition("@")[2].encode()
    key = key_pair(settings.DKIM_KEY)[0]
    header: bytes = dkim.sign(
        raw, selector, domain, key, canonicalize=(b"relaxed", b"relaxed"), include_headers=_SIGNED_HEADERS
    )
    return header + raw


def dns_record() -> str:
    """Return the value of the TXT record that publishes the public key."""
    return f"v=DKIM1; k=rsa; p={b64encode(key_pair(settings.DKIM_KEY)[1]).decode()}"


@cache
def key_pair(path: str) -> tuple[bytes, bytes]:
    """Return an RSA key file's private key as PEM and its public key as DER. Raises ImproperlyConfigured."""
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey

    try:
        key = serialization.load_pem_private_key(Path(path).read_bytes(), password=None)
    except OSError as error:
        raise ImproperlyConfigured(f"cannot read SPLENDOR_DKIM_KEY: {error.strerror}") from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, RSAPrivateKey):
        raise ImproperlyConfigured("SPLENDOR_DKIM_KEY must be an unencrypted RSA key, as from `openssl genrsa 2048`")
    return (
        key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
        ),
        key.public_key().public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo),
    )
