"""Noticing that the service was down, or could take no mail in, so that it costs nobody a turn."""

import logging
from datetime import datetime, timedelta

from django.utils import timezone

from games.core.transactions import atomic_write
from games.models import Heartbeat, Outage

log = logging.getLogger(__name__)

SWEEP = "sweep"
MIN_OUTAGE = timedelta(seconds=20)
_LONGEST_GRACE = timedelta(hours=4)

INBOUND, IMAP = INBOUND_SOURCES = ("inbound", "imap")  # the ways in that can fail while the sweep goes on
_SHUT_AFTER = timedelta(minutes=1)
_GIVEN_UP_AFTER = timedelta(days=3)  # so that a door which the operator has removed does not stop every game for good


def record_sweep(now: datetime) -> None:
    """Note that the sweep runs. A gap since its last run, or a door that is shut, becomes a pause in every clock."""
    with atomic_write():
        last, _ = Heartbeat.objects.select_for_update().get_or_create(name=SWEEP, defaults={"at": now})
        if now - last.at > MIN_OUTAGE:
            _pause(last.at, now, "the sweep")
        if now > last.at:
            Heartbeat.objects.filter(name=SWEEP).update(at=now)
        for door, open_at in inbound_heartbeats().items():
            if _SHUT_AFTER < now - open_at <= _GIVEN_UP_AFTER:
                _pause(open_at, now, f"mail in by {door}")


def record_heartbeat(door: str) -> None:
    with atomic_write():
        Heartbeat.objects.update_or_create(name=door, defaults={"at": timezone.now()})


def inbound_heartbeats() -> dict[str, datetime]:
    """For each door that this site has ever used."""
    return dict(Heartbeat.objects.filter(name__in=INBOUND_SOURCES).values_list("name", "at"))


def _pause(since: datetime, now: datetime, what: str) -> None:
    # Mail servers back off while we are down, so replies go on arriving for about as long again.
    ends = now + min(now - since, _LONGEST_GRACE)
    if not Outage.objects.filter(starts=since, ends__gt=since).update(ends=ends):
        Outage.objects.create(starts=since, ends=ends)
        log.warning("%s has not worked for %d s; the clocks allow for that", what, (now - since).total_seconds())
