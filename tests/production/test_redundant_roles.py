"""Tests that two workers and two beats do each piece of work once, also across a clean shutdown.

These keep the default timeouts: with short ones, a busy machine could rightly send a mail twice.
"""

import signal

import pytest

from tests.support.busy_players import BusyPlayers
from tests.support.service import eventually

pytestmark = pytest.mark.slow(seconds=55)


def test_two_workers_and_two_sweeps_send_each_turn_mail_once(site):
    with BusyPlayers(site) as players:
        players.play_on(12)
    for positions in players.turn_mail_positions():
        assert positions == list(range(15))


def test_the_inbound_role_stores_a_heartbeat(site):
    assert eventually(site.inbound_heartbeats) == ["inbound"]


def test_two_sweeps_send_one_reminder_and_one_stand_in_moves(site):
    url, (ada, ben) = site.open_game(seconds_per_move=16)
    site.sink.wait(ben, "turn")
    assert len(site.moves(url)) == 1
    assert 1 <= len(site.sink.find(ada, "reminder", 0)) <= 2  # at half time, and near the end
    assert len(site.sink.find(ada, "timeout")) <= 1
    site.run("shell", "--no-imports", "-c", "from games.models import Game; Game.objects.update(due_at=None)")


def test_health_reports_a_stopped_sweep_and_sigterm_ends_each_role_cleanly(site):
    site.kill_role("web")
    site.start_role("web", SPLENDOR_OUTAGE_SECONDS="5")  # this role only, so that no game's clock is affected
    eventually(site.is_ready)
    with BusyPlayers(site) as players:
        players.start_moving()
        for name in [name for name in site.roles if name != "web"] + ["web"]:
            if name == "web":
                eventually(lambda: "sweep: stopped" in site.health())
            site.processes[name].send_signal(signal.SIGTERM)
            assert site.processes[name].wait(60) == 0, name
        site.start()
        players.play_on()
    for positions in players.turn_mail_positions():  # each role finished its work first, so no mail went out twice
        assert len(positions) == len(set(positions))
