"""Remembers the response to a form for a minute, in the database, so that every web process can repeat it."""

import hashlib
import hmac
import zlib
from base64 import urlsafe_b64encode
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone

from games.core.transactions import atomic_write
from games.models import SubmittedForm

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

LEASE = timedelta(seconds=15)  # a form with no response by then counts as lost with its process
LIFETIME = timedelta(minutes=1)
MAX_RESPONSES = 1000
MAX_RESPONSE_BYTES = 32 * 1024  # compressed


class FormRecord:
    """What is stored of one form. `request` must hold a random secret, since the response's key comes from it."""

    def __init__(self, request: bytes, browser: str) -> None:
        self._key = hmac.digest(b"form key", request, "sha256")
        self._fingerprint = hmac.digest(b"form fingerprint", request, "sha256").hex()
        self._browser = hashlib.sha256(ascii(browser).encode()).hexdigest()
        self._row = SubmittedForm.objects.filter(pk=self._fingerprint)

    def claim(self) -> bool:
        """Return True if the caller is to handle this form, or False if another request does or did.

        The browser's earlier responses are forgotten, so "plan, cancel the plan, plan again" is no repetition.
        """
        if self._row.exclude(_expired(timezone.now())).exists():
            return False
        try:
            with atomic_write():
                now = timezone.now()  # the lease must not run while we wait for SQLite's lock
                self._make_room(now)
                SubmittedForm.objects.create(pk=self._fingerprint, browser=self._browser, expires_at=now + LEASE)
        except IntegrityError:
            return False
        return True

    def response(self) -> bytes | None:
        """Return the remembered response, or None if there is none yet."""
        stored = self._row.exclude(_expired(timezone.now())).values_list("response", flat=True).first()
        return zlib.decompress(self._cipher().decrypt(bytes(stored))) if stored else None

    def remember(self, response: bytes) -> None:
        packed = zlib.compress(response)
        if len(packed) > MAX_RESPONSE_BYTES:
            self.forget()
            return
        encrypted = self._cipher().encrypt(packed)
        with atomic_write():
            self._row.update(response=encrypted, expires_at=timezone.now() + LIFETIME)

    def forget(self) -> None:
        with atomic_write():
            self._row.delete()

    def _make_room(self, now: datetime) -> None:
        answered = SubmittedForm.objects.filter(response__isnull=False)
        earlier = Q(browser=self._browser, response__isnull=False) & ~Q(pk=self._fingerprint)
        surplus = Q(pk__in=answered.order_by("-expires_at").values("pk")[MAX_RESPONSES - 1 :])
        _delete(_expired(now) | earlier | surplus)

    def _cipher(self) -> "Fernet":
        from cryptography.fernet import Fernet  # imported late, since only a web process needs it

        return Fernet(urlsafe_b64encode(self._key))


def delete_expired_forms(now: datetime) -> None:
    """Call this in `atomic_write`."""
    _delete(_expired(now))


def _delete(which: Q) -> None:
    # Skip locked rows: on PostgreSQL, two requests that waited for each other's would deadlock.
    unlocked = SubmittedForm.objects.filter(which).select_for_update(skip_locked=True).values_list("pk", flat=True)
    SubmittedForm.objects.filter(pk__in=list(unlocked)).delete()


def _expired(now: datetime) -> Q:
    """Match old rows, and those that lie too far ahead because the machine's clock has been set back."""
    return Q(expires_at__lte=now) | Q(expires_at__gt=now + 2 * LIFETIME)
