"""The simulated clock that the `clock` fixture gives to a test."""

from datetime import UTC, datetime, timedelta

from .in_process import run_due_tasks

MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def set(self, when):
        self.traveller.move_to(when.astimezone(UTC))

    def skip(self, **span):
        """Move time forward without running any task."""
        self.traveller.shift(timedelta(**span))

    def live(self, step=3600, **span):
        """Move time forward, running the due tasks after every `step` seconds."""
        left = timedelta(**span).total_seconds()
        while left > 0:
            self.skip(seconds=min(step, left))
            left -= step
            run_due_tasks()
