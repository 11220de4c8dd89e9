"""The certificate for STARTTLS. A renewed one is taken up without a restart."""

import logging
import ssl
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

log = logging.getLogger(__name__)


class Certificate:
    def __init__(self, chain: str, key: str) -> None:
        """`key` is empty where the chain's file holds it too. Raises ImproperlyConfigured."""
        self._chain, self._key = Path(chain), Path(key or chain)
        try:
            self._load()
        except OSError as problem:
            reason = "they are no PEM certificate and its unencrypted key" if isinstance(problem, ssl.SSLError) else ""
            raise ImproperlyConfigured(
                f"cannot use SPLENDOR_TLS_CERTIFICATE and SPLENDOR_TLS_KEY: {reason or problem}"
            ) from None

    def context(self) -> ssl.SSLContext:
        try:
            if self._changed_at() != self._loaded:
                self._load()
        except OSError as problem:  # as in the middle of a renewal
            log.warning("the certificate cannot be read (%s), so the old one stays", type(problem).__name__)
        return self._context

    def _changed_at(self) -> tuple[int, int]:
        return self._chain.stat().st_mtime_ns, self._key.stat().st_mtime_ns

    def _load(self) -> None:
        self._loaded = self._changed_at()
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self._chain, self._key, password="")  # never ask at the terminal
        self._context = context
