"""Rate limits, counted in the database so that every process sees the same count."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Tally

from .transactions import atomic_write


@dataclass(frozen=True)
class RateLimit:
    """Allows `limit` events in each fixed `window`. `name` salts the stored keys, so it must not change."""

    name: str
    limit: int
    window: timedelta

    def consume(self, who: object, count: int = 1) -> bool:
        """Count the events for `who` and return True, or count none and return False if they would pass the limit."""
        now = timezone.now()
        with atomic_write():
            fresh = {"count": 0, "ends": now + self.window}
            counter, _ = Tally.objects.select_for_update().get_or_create(key=self._key(who), defaults=fresh)
            if counter.ends <= now:
                counter.count, counter.ends = 0, now + self.window
            if counter.count + count > self.limit:
                return False
            counter.count += count
            counter.save()
        return True

    def consume_each(self, subjects: Sequence[object]) -> list[bool]:
        """Return what `consume` would for each subject in turn, in a fixed number of queries."""
        now, keys = timezone.now(), [self._key(who) for who in subjects]
        with atomic_write():  # in the order of their keys, so that two calls cannot deadlock
            fresh = (Tally(key=key, count=0, ends=now + self.window) for key in sorted(set(keys)))
            Tally.objects.bulk_create(fresh, ignore_conflicts=True)
            rows = Tally.objects.filter(key__in=keys).order_by("key").select_for_update()
            counters, allowed = {counter.key: counter for counter in rows}, []
            for counter in (counters[key] for key in keys):
                if counter.ends <= now:
                    counter.count, counter.ends = 0, now + self.window
                allowed.append(counter.count < self.limit)
                counter.count += allowed[-1]
            Tally.objects.bulk_create(
                counters.values(), update_conflicts=True, unique_fields=["key"], update_fields=["count", "ends"]
            )
        return allowed

    def is_reached(self, who: object) -> bool:
        """Return whether `consume` would refuse. It counts nothing and takes no lock, so a flood delays no writer."""
        return Tally.objects.filter(key=self._key(who), count__gte=self.limit, ends__gt=timezone.now()).exists()

    def reset(self, who: object) -> None:
        """Forget the events counted for `who`."""
        with atomic_write():
            Tally.objects.filter(key=self._key(who)).delete()

    def _key(self, who: object) -> str:
        return salted_hmac(f"limit {self.name}", str(who), algorithm="sha256").hexdigest()
