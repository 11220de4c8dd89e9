"""The SMTP server's TLS certificate, which is reloaded without a restart when its files change."""

import logging
import ssl
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

log = logging.getLogger(__name__)


class Certificate:
    def __init__(self, chain: str, key: str) -> None:
        """Load the files. `key` is empty if the chain's file holds the key too. Raises ImproperlyConfigured."""
        self._chain, self._key = Path(chain), Path(key or chain)
        try:
            self._load()
        except OSError as error:
            reason = "they are no PEM certificate and its unencrypted key" if isinstance(error, ssl.SSLError) else ""
            raise ImproperlyConfigured(
                f"cannot use SPLENDOR_TLS_CERTIFICATE and SPLENDOR_TLS_KEY: {reason or error}"
            ) from None

    def context(self) -> ssl.SSLContext:
        """Return the TLS context for a new connection. If changed files cannot be loaded, keep the old certificate."""
        try:
            if self._modified_times() != self._loaded_times:
                self._load()
        except OSError as error:  # for example, halfway through a renewal
            log.warning("the certificate cannot be read (%s), so the old one stays", type(error).__name__)
        return self._context

    def _modified_times(self) -> tuple[int, int]:
        return self._chain.stat().st_mtime_ns, self._key.stat().st_mtime_ns

    def _load(self) -> None:
        self._loaded_times = self._modified_times()
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self._chain, self._key, password="")  # never prompt for a passphrase
        self._context = context
