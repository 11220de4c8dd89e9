"""Noticing that the service was down, so that it costs nobody a turn."""

import logging
from datetime import datetime, timedelta

from games.models import Heartbeat, Outage
from games.transactions import writing

log = logging.getLogger(__name__)

SWEEP = "sweep"
SHORTEST_OUTAGE = timedelta(seconds=20)
_LONGEST_GRACE = timedelta(hours=4)


def beat(now: datetime) -> None:
    """Note that the sweep runs. A gap since its last run becomes a pause in every clock."""
    with writing():
        last, _ = Heartbeat.objects.select_for_update().get_or_create(name=SWEEP, defaults={"at": now})
        gap = now - last.at
        if gap > SHORTEST_OUTAGE:
            # Mail servers back off while we are down, so replies go on arriving for about as long again.
            Outage.objects.create(starts=last.at, ends=now + min(gap, _LONGEST_GRACE))
            log.warning("the sweep did not run for %d s; the clocks allow for that", gap.total_seconds())
        if gap > timedelta():
            Heartbeat.objects.filter(name=SWEEP).update(at=now)
