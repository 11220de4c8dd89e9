"""Runs `splendor newtournament` as a process of its own, before `serve` starts and while it runs."""

import json

import pytest

from tests.support.service import WEB, Service


@pytest.mark.slow(seconds=10)
def test_a_tournament_is_dealt_when_the_command_ends_and_mailed_once_serve_runs(tmp_path):
    def start(prefix):
        roster = "".join(f"سارا {number},{prefix}{number}@example.org\n" for number in range(24))
        done = service.run("newtournament", "Office league", "-", "--format", "swiss", stdin=roster)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    service = Service(tmp_path)
    before = start("early")
    with service:
        for url in (start("late"), before):
            with WEB.open(f"{url}standings.json") as page:
                data = json.load(page)
            assert (len(data["games"]), data["standings"][0]["name"]) == (12, "سارا 0")
        for address in ("early0@example.org", "late0@example.org"):
            assert service.sink.wait(address, "round")
