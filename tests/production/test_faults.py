"""Real PostgreSQL and Redis, with two workers and two beats, broken while a crowd plays."""

import signal
import time
from urllib.error import HTTPError

import pytest

from tests.support.busy_players import BusyPlayers
from tests.support.roles import Roles
from tests.support.servers import Postgres, Redis
from tests.support.service import WEB, eventually


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, redis):
    roles = Roles(tmp_path_factory.mktemp("roles"), postgres.new_database(), redis.url)
    roles.roles |= {"second worker": ["worker", "inbox", "outbox"], "second beat": ["beat"]}
    with roles:
        yield roles


def health(site):
    try:
        return WEB.open(f"{site.url}/healthz", timeout=30).read().decode()
    except HTTPError as refusal:
        assert refusal.code == 503
        return refusal.read().decode()


def test_two_workers_and_two_sweeps_tell_each_turn_once(site):
    with BusyPlayers(site) as crowd:
        crowd.play_on(12)
    for _record, _url, addresses in crowd.games:
        positions = [mail.position for address in addresses for mail in site.sink.find(address, "turn")]
        assert sorted(positions) == list(range(15))


def test_the_inbound_role_tells_the_clocks_that_it_runs(site):
    assert eventually(site.open_doors) == ["inbound"]


def test_two_sweeps_send_one_reminder_and_one_stand_in_moves(site):
    url, (ada, ben) = site.open_game(seconds_per_move=16)
    site.sink.wait(ben, "turn")
    assert len(site.moves(url)) == 1
    assert 1 <= len(site.sink.find(ada, "reminder", 0)) <= 2  # at half time, and near the end
    assert len(site.sink.find(ada, "timeout")) <= 1
    site.run("shell", "--no-imports", "-c", "from games.models import Game; Game.objects.update(due_at=None)")


@pytest.mark.parametrize("names", [["web"], ["inbound"], ["worker", "second worker"], ["beat", "second beat"]], ids=str)
def test_each_role_is_killed_in_mid_work(site, names):
    with BusyPlayers(site) as crowd:
        crowd.start_moving()
        for name in names:
            site.kill_role(name)
            site.start_role(name)
        crowd.play_on()
        eventually(site.is_ready)


def test_redis_is_emptied_killed_and_frozen(site, redis):
    with BusyPlayers(site) as crowd:
        crowd.start_moving()
        redis.empty()
        crowd.play_on()
        for break_it, mend_it in ((redis.kill, redis.start), (redis.freeze, redis.thaw)):
            crowd.start_moving()
            break_it()
            try:
                assert "broker: ok" not in health(site)
                time.sleep(6)
            finally:
                mend_it()
            crowd.play_on()
        eventually(site.is_ready)


def test_the_database_crashes_and_comes_back(site, postgres):
    with BusyPlayers(site) as crowd:
        crowd.start_moving()
        postgres.crash()
        try:
            assert "database: ok" not in health(site)
        finally:
            postgres.start()
        crowd.play_on()
        eventually(site.is_ready)


def test_the_outgoing_mail_server_hangs(site):
    with BusyPlayers(site) as crowd:
        crowd.start_moving()
        site.sink.hang(35)  # longer than a sender waits
        crowd.play_on()


def test_health_tells_of_a_sweep_that_has_stopped_and_sigterm_ends_each_role_cleanly(site):
    with BusyPlayers(site) as crowd:
        crowd.start_moving()
        for name in [name for name in site.roles if name != "web"] + ["web"]:
            if name == "web":
                eventually(lambda: "sweep: stopped" in health(site))
            site.processes[name].send_signal(signal.SIGTERM)
            assert site.processes[name].wait(60) == 0, name
        site.start()
        crowd.play_on()
    for _record, _url, addresses in crowd.games:  # the work in hand was finished, so nothing went out twice
        positions = [mail.position for address in addresses for mail in site.sink.find(address, "turn")]
        assert len(positions) == len(set(positions))
