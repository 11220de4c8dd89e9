"""Tests that no move is lost when a role, Redis, PostgreSQL or the outgoing mail server fails during play."""

import time

import pytest

from tests.support.busy_players import BusyPlayers
from tests.support.service import eventually

pytestmark = pytest.mark.slow(seconds=90)


@pytest.fixture(scope="module")
def site_env():
    """Shorten the timeouts. As by default, a lease is the shorter, so a hanging send has to renew it."""
    return {"SPLENDOR_LEASE_SECONDS": "3", "SPLENDOR_SMTP_TIMEOUT_SECONDS": "5"}


@pytest.mark.parametrize("names", [["web"], ["inbound"], ["worker", "second worker"], ["beat", "second beat"]], ids=str)
def test_each_role_is_killed_in_mid_work(site, names):
    with BusyPlayers(site) as players:
        players.start_moving()
        for name in names:
            site.kill_role(name)
            site.start_role(name)
        players.play_on()
        eventually(site.is_ready)


def test_redis_is_emptied_killed_and_frozen(site, redis):
    with BusyPlayers(site) as players:
        players.start_moving()
        redis.empty()
        players.play_on()
        for fail, recover in ((redis.kill, redis.start), (redis.freeze, redis.thaw)):
            players.start_moving()
            fail()
            try:
                assert "broker: ok" not in site.health()
                time.sleep(6)
            finally:
                recover()
            players.play_on()
        eventually(site.is_ready)


def test_the_database_crashes_and_comes_back(site, postgres):
    with BusyPlayers(site) as players:
        players.start_moving()
        postgres.crash()
        try:
            assert "database: ok" not in site.health()
        finally:
            postgres.start()
        players.play_on()
        eventually(site.is_ready)


def test_the_outgoing_mail_server_hangs(site):
    with BusyPlayers(site) as players:
        players.start_moving()
        with site.sink.hang():
            players.allow(1)  # so that a mail is still to be sent, however far the games have come
            eventually(lambda: site.sink.abandoned, "a sender's timeout", timeout_seconds=25)  # less than the default
        players.play_on()
