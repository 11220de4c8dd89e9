"""Rate limits, counted in the database so that every process sees the same count."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Tally

from .transactions import atomic_write


@dataclass(frozen=True)
class RateLimit:
    name: str
    limit: int
    window: timedelta

    def consume(self, who: object) -> bool:
        """Count one more for `who`, unless that would pass the limit."""
        now = timezone.now()
        key = salted_hmac(f"limit {self.name}", str(who), algorithm="sha256").hexdigest()
        with atomic_write():
            fresh = {"count": 0, "ends": now + self.window}
            tally, _ = Tally.objects.select_for_update().get_or_create(key=key, defaults=fresh)
            if tally.ends <= now:
                tally.count, tally.ends = 0, now + self.window
            if tally.count >= self.limit:
                return False
            tally.count += 1
            tally.save()
        return True
