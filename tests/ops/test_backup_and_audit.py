"""Tests of `backup`, `restore`, `audit` and `newkey`, run as an operator runs them."""

import gzip
import json

import pytest

from tests.support.busy_players import BusyPlayers
from tests.support.scenarios import link_in
from tests.support.servers import Postgres
from tests.support.service import WEB, Service

OPENING = "take white blue green"
pytestmark = pytest.mark.slow(seconds=25)


def backup_rows(path):
    """Return the sorted rows of each table in a backup file."""
    tables = {}
    for line in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()[1:-1]):
        if isinstance(line, dict):
            rows = tables[line["table"]] = []
        else:
            rows.append(line)
    return {name: sorted(rows, key=str) for name, rows in tables.items()}


@pytest.mark.own_database
def test_a_backup_made_while_serving_moves_a_site_to_postgresql_whole(tmp_path):
    backup, again = tmp_path / "backup", tmp_path / "again"
    with Service(tmp_path, DATABASE_URL=None) as service, Postgres() as postgres:
        url, (ada, ben) = service.open_game(seats=[{"name": "سارا"}, {}])
        turn = service.sink.wait(ada, "turn")
        with BusyPlayers(service) as players:
            players.start_moving(30)
            assert service.run("backup", str(backup)).returncode == 0
        service.kill()
        service.env |= {"DATABASE_URL": postgres.new_database(), "SPLENDOR_DATA": str(tmp_path / "new")}
        restored = service.run("restore", str(backup))
        assert restored.returncode == 0, restored.stderr
        service.run("backup", str(again))
        assert backup_rows(again) == backup_rows(backup) and backup.stat().st_mode & 0o077 == 0
        assert service.run("audit").returncode == 0
        assert "has players already" in service.run("restore", str(backup)).stderr
        service.start()
        service.reply(turn, OPENING)
        service.sink.wait(ben, "turn")
        assert service.moves(url) == [OPENING]


@pytest.fixture(scope="module")
def intact_backup(tmp_path_factory):
    """Return the bytes of a backup of a site with one game."""
    service = Service(tmp_path_factory.mktemp("intact"))
    service.sink.stop()
    service.open_game()
    service.run("backup", str(service.folder / "backup")).check_returncode()
    return (service.folder / "backup").read_bytes()


@pytest.mark.parametrize("damage", [lambda whole: whole[:-5], lambda whole: whole[:900], lambda whole: b"hello"])
def test_a_damaged_backup_restores_nothing(tmp_path, intact_backup, damage):
    backup = tmp_path / "backup"
    backup.write_bytes(damage(intact_backup))
    service = Service(tmp_path / "new")
    service.sink.stop()
    refused = service.run("restore", str(backup))
    assert (refused.returncode, len(refused.stderr.splitlines()), service.run("export").stdout) == (1, 1, "")
    assert "damaged" in refused.stderr


def test_a_new_key_breaks_no_mailed_link_or_reply_address(tmp_path):
    with Service(tmp_path) as service:
        _url, (ada, ben) = service.open_game()
        turn, key = service.sink.wait(ada, "turn"), (tmp_path / "data/secret-key").read_text()
        old_link = link_in(service.sink.wait(ben, "start"), "/play/")
        service.kill()
        assert service.run("newkey").returncode == 0 and (tmp_path / "data/secret-key").read_text() != key
        service.start()
        assert WEB.open(service.url + link_in(turn, "/play/")).status == 200
        service.reply(turn, OPENING)
        assert link_in(service.sink.wait(ben, "turn"), "/play/") != old_link
