"""The limit on the size of a process's files stands in for a full disk: each write past it fails, with no mount."""

import signal
import subprocess
from pathlib import Path

from tests.support.busy_players import BusyPlayers
from tests.support.roles import Roles
from tests.support.servers import Postgres, Redis, require
from tests.support.service import Service, eventually


def limit_files(processes, size, user=None):
    for process in processes:
        subprocess.run([require("prlimit"), f"--pid={process}", f"--fsize={size}:unlimited"], user=user)


def survives(service, fill, free):
    url, (ada, ben) = service.open_game()
    turn = service.sink.wait(ada, "turn")
    raw = turn.answer("reserve 31")
    with BusyPlayers(service) as crowd:
        crowd.start_moving()
        fill()
        try:
            assert 400 <= service.deliver(ada, turn.reply_to, raw) < 500
        finally:
            free()
        crowd.play_on()
    eventually(lambda: service.deliver(ada, turn.reply_to, raw) == 250)
    service.sink.wait(ben, "turn")
    assert service.moves(url) == ["reserve 31"]


def test_sqlite_says_try_later_while_nothing_can_be_written_and_then_goes_on(tmp_path):
    with Service(tmp_path, DATABASE_URL=None) as service:
        own = [service.process.pid]
        survives(service, lambda: limit_files(own, 0), lambda: limit_files(own, "unlimited"))


def test_postgresql_does_too(tmp_path):
    with Postgres() as postgres, Redis() as redis, Roles(tmp_path, postgres.new_database(), redis.url) as site:

        def fill():
            main = int((postgres.folder / "data/postmaster.pid").read_text().split()[0])
            limit_files(
                [main, *map(int, Path(f"/proc/{main}/task/{main}/children").read_text().split())], 0, postgres.user
            )

        survives(site, fill, postgres.restart)


def test_ctrl_c_stops_the_embedded_server_cleanly(tmp_path):
    with Service(tmp_path) as service:
        service.sink.wait(service.open_game()[1][0], "turn")
        service.process.send_signal(signal.SIGINT)
        assert service.process.wait(30) == 0
        assert "Traceback" not in service.log()
