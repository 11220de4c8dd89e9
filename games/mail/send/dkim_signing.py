"""DKIM, for a site that sends straight to other servers."""

from base64 import b64encode
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

# RFC 8058 wants both unsubscribe headers signed, and Reply-To decides where a move goes.
_SIGNED = (
    b"from to reply-to subject date message-id in-reply-to references list-unsubscribe list-unsubscribe-post "
    b"auto-submitted mime-version content-type"
).split()


def signed(raw: bytes) -> bytes:
    if not settings.DKIM_KEY:
        return raw
    import dkim

    selector, domain = settings.DKIM_SELECTOR.encode(), settings.SERVICE_ADDRESS.partition("@")[2].encode()
    key = key_pair(settings.DKIM_KEY)[0]
    header: bytes = dkim.sign(
        raw, selector, domain, key, canonicalize=(b"relaxed", b"relaxed"), include_headers=_SIGNED
    )
    return header + raw


def dns_record() -> str:
    return f"v=DKIM1; k=rsa; p={b64encode(key_pair(settings.DKIM_KEY)[1]).decode()}"


@cache
def key_pair(path: str) -> tuple[bytes, bytes]:
    """The private key as PEM, and the public one as DER. Raises ImproperlyConfigured."""
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives import serialization as forms
    from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey

    try:
        key = forms.load_pem_private_key(Path(path).read_bytes(), password=None)
    except OSError as problem:
        raise ImproperlyConfigured(f"cannot read SPLENDOR_DKIM_KEY: {problem.strerror}") from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, RSAPrivateKey):
        raise ImproperlyConfigured("SPLENDOR_DKIM_KEY must be an unencrypted RSA key, as from `openssl genrsa 2048`")
    return (
        key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.TraditionalOpenSSL, forms.NoEncryption()),
        key.public_key().public_bytes(forms.Encoding.DER, forms.PublicFormat.SubjectPublicKeyInfo),
    )
