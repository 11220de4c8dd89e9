"""Tests that the service defers mail while its disk is full and recovers afterwards, and that Ctrl-C stops it.

A limit on a process's file size simulates the full disk: every write fails, and nothing needs mounting.
"""

import signal
import subprocess
from pathlib import Path

import pytest

from tests.support.busy_players import BusyPlayers
from tests.support.roles import Roles
from tests.support.servers import Postgres, Redis, require
from tests.support.service import Service, eventually

pytestmark = pytest.mark.slow(seconds=45)


def limit_file_size(processes, size, user=None):
    for process in processes:
        subprocess.run([require("prlimit"), f"--pid={process}", f"--fsize={size}:unlimited"], user=user)


def assert_survives_full_disk(service, fill, free):
    url, (ada, ben) = service.open_game()
    turn = service.sink.wait(ada, "turn")
    raw = turn.answer("reserve 31")
    with BusyPlayers(service) as players:
        players.start_moving()
        fill()
        try:
            assert 400 <= service.deliver(ada, turn.reply_to, raw) < 500
        finally:
            free()
        players.play_on()
    eventually(lambda: service.deliver(ada, turn.reply_to, raw) == 250)
    service.sink.wait(ben, "turn")
    assert service.moves(url) == ["reserve 31"]


@pytest.mark.own_database
def test_sqlite_says_try_later_while_nothing_can_be_written_and_then_goes_on(tmp_path):
    with Service(tmp_path, DATABASE_URL=None) as service:
        pids = [service.process.pid]
        assert_survives_full_disk(service, lambda: limit_file_size(pids, 0), lambda: limit_file_size(pids, "unlimited"))


@pytest.mark.own_database
def test_postgresql_says_try_later_while_nothing_can_be_written_and_then_goes_on(tmp_path):
    with Postgres() as postgres, Redis() as redis, Roles(tmp_path, postgres.new_database(), redis.url) as site:

        def fill():
            main = int((postgres.folder / "data/postmaster.pid").read_text().split()[0])
            limit_file_size(
                [main, *map(int, Path(f"/proc/{main}/task/{main}/children").read_text().split())], 0, postgres.user
            )

        assert_survives_full_disk(site, fill, postgres.restart)


def test_ctrl_c_stops_the_embedded_server_cleanly(tmp_path):
    with Service(tmp_path) as service:
        service.sink.wait(service.open_game()[1][0], "turn")
        service.process.send_signal(signal.SIGINT)
        assert service.process.wait(30) == 0
        assert "Traceback" not in service.log()
