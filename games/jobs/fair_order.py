"""Chooses which master move or review is worked on next, so that nobody can take all the thinking time."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils import timezone

from games.accounts.mail_limits import canonical_mailbox
from games.core.child_process import set_child_niceness
from games.core.thinking_shares import RecentUse, shares_of
from games.models import Job, Seat

BULK_HANDICAP_SECONDS = 30.0
_NICENESS = 10  # below the quick bots and the searches that a page waits for
_BULK = "bulk"


@dataclass
class FairOrder:
    """A task that runs one due job of a kind: not the one that it was sent for, but the one whose turn it is.

    Each job is sent a task, and the sweep sends more while jobs are due, so every job gets its turn.
    """

    kind: Job.Kind
    run_job: Callable[[int], None]
    use: RecentUse = field(default_factory=RecentUse)

    def __call__(self, _job_id: int) -> None:
        waiting, used = self._shares_by_job(), self.use.seconds()
        if not waiting:
            return
        job_id = min(waiting, key=lambda job_id: _heaviest_use_first(waiting[job_id], used))
        set_child_niceness(_NICENESS)
        with self.use.counting(waiting[job_id]):
            self.run_job(job_id)

    def _shares_by_job(self) -> dict[int, list[str]]:
        """Return the shares that each due job counts against, oldest job first."""
        due = Job.objects.filter(kind=self.kind, due_at__lte=timezone.now())
        seats = Seat.objects.filter(game__in=due.filter(bulk=False).values("game"), player__isnull=False)
        people: defaultdict[str, dict[int | str, bool]] = defaultdict(dict)
        rows = seats.values_list("game", "player", "player__email", "player__confirmed")
        for game_id, player_id, address, confirmed in rows:
            people[game_id][canonical_mailbox(address) if address else player_id] = confirmed
        jobs = due.order_by("due_at", "pk").values_list("pk", "game", "network", "bulk")
        return {
            pk: shares_of({}, network, strangers=_BULK) if bulk else shares_of(people[game_id], network)
            for pk, game_id, network, bulk in jobs
        }


def _heaviest_use_first(shares: list[str], used: dict[str, float]) -> list[float]:
    """Rank a job by the most used of its shares, then by the next. So a modest stranger passes a greedy one."""
    handicap = BULK_HANDICAP_SECONDS if _BULK in shares else 0
    seconds = (used.get(share, 0) + handicap for share in shares)
    return sorted(filter(None, seconds), reverse=True)
