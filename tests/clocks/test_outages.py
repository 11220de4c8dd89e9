"""Clocks pause while the service is down or can receive no mail."""

import pytest
from django.utils import timezone

from games.clocks import outages
from games.models import Heartbeat
from tests.support.in_process import import_game, moves_of, run_due_tasks

pytestmark = pytest.mark.django_db
DAY = 86400


def sweep_for(clock, hours, working_sources=()):
    """Let hours pass in which the sweep runs, and only `working_sources` can receive mail."""
    for _ in range(hours):
        clock.skip(hours=1)
        for source in working_sources:
            outages.record_heartbeat(source)
        Heartbeat.objects.update_or_create(name=outages.SWEEP, defaults={"at": timezone.now()})  # it ran all along
        outages.record_sweep(timezone.now())
        run_due_tasks()


def test_an_outage_costs_nobody_a_turn(clock):
    loaded = import_game(seconds_per_move=DAY)
    outages.record_sweep(timezone.now())
    clock.skip(days=5)
    outages.record_sweep(timezone.now())
    clock.live(hours=27)
    assert moves_of(loaded) == []
    clock.live(hours=1)
    assert len(moves_of(loaded)) == 1


@pytest.mark.parametrize("source", outages.INBOUND_SOURCES)
@pytest.mark.parametrize(("hours_down", "left"), [(0, 24), (48, 28), (80, 20)])
def test_clocks_stop_while_no_mail_can_come_in_but_for_three_days_at_most(clock, source, hours_down, left):
    loaded = import_game(seconds_per_move=DAY)
    outages.record_heartbeat(source)
    sweep_for(clock, hours_down)
    sweep_for(clock, left - 1, working_sources=[source])
    assert moves_of(loaded) == []
    sweep_for(clock, 1, working_sources=[source])
    assert len(moves_of(loaded)) == 1
