"""The session backend: Django's database sessions, stored under a hash of the key and linked to their player."""

from hashlib import sha256
from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

from games.models import BrowserSession


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[BrowserSession]:
        return BrowserSession

    def load(self) -> dict[str, Any]:
        row = BrowserSession.objects.filter(pk=_hashed(self.session_key), expire_date__gt=timezone.now()).first()
        if row is None:
            self._session_key = None  # never adopt a key that the client chose (session fixation)
            return {}
        return self.decode(row.session_data)

    def exists(self, session_key: str) -> bool:
        return super().exists(_hashed(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> BrowserSession:
        return BrowserSession(
            session_key=_hashed(self.session_key),
            session_data=self.encode(data),
            expire_date=self.get_expiry_date(),
            player_id=data.get("player"),
        )

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            super().delete(_hashed(key))


def _hashed(key: str | None) -> str:
    return sha256(ascii(key).encode()).hexdigest()[:40]
