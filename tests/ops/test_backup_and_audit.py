import gzip
import json

import pytest

from tests.support.busy_players import BusyPlayers
from tests.support.scenarios import link_in
from tests.support.servers import Postgres
from tests.support.service import WEB, Service, free_port

OPENING = "take white blue green"


def contents(path):
    tables = {}
    for line in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()[1:-1]):
        if isinstance(line, dict):
            rows = tables[line["table"]] = []
        else:
            rows.append(line)
    return {name: sorted(rows, key=str) for name, rows in tables.items()}


def test_a_backup_made_while_serving_moves_a_site_to_postgresql_whole(tmp_path):
    backup, again = tmp_path / "backup", tmp_path / "again"
    with Service(tmp_path, DATABASE_URL=None) as service, Postgres() as postgres:
        url, (ada, ben) = service.open_game(seats=[{"name": "سارا"}, {}])
        turn = service.sink.wait(ada, "turn")
        with BusyPlayers(service) as crowd:
            crowd.start_moving(30)
            assert service.run("backup", str(backup)).returncode == 0
        service.kill()
        service.env |= {"DATABASE_URL": postgres.new_database(), "SPLENDOR_DATA": str(tmp_path / "new")}
        restored = service.run("restore", str(backup))
        assert restored.returncode == 0, restored.stderr
        service.run("backup", str(again))
        assert contents(again) == contents(backup) and backup.stat().st_mode & 0o077 == 0
        assert service.run("audit").returncode == 0
        assert "has players already" in service.run("restore", str(backup)).stderr
        service.start()
        service.reply(turn, OPENING)
        service.sink.wait(ben, "turn")
        assert service.moves(url) == [OPENING]


@pytest.mark.parametrize("spoil", [lambda whole: whole[:-5], lambda whole: whole[:900], lambda whole: b"hello"])
def test_a_damaged_backup_restores_nothing(tmp_path, spoil):
    service, backup = Service(tmp_path), tmp_path / "backup"
    service.sink.stop()
    service.open_game()
    service.run("backup", str(backup))
    backup.write_bytes(spoil(backup.read_bytes()))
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


@pytest.fixture
def unstarted(tmp_path):
    service = Service(tmp_path)
    service.sink.stop()
    return service


def test_help_says_what_each_of_our_commands_does_and_needs_no_site(unstarted):
    shown = unstarted.run("--help").stdout
    assert "  export   Print whole records" in shown and "  serve    " in shown and "startproject" not in shown
    assert not (unstarted.folder / "data/splendor.sqlite3").exists()


def test_the_deployment_check_is_clean_behind_a_tls_proxy(unstarted):
    checked = unstarted.run("check", "--deploy", "--fail-level", "WARNING", SPLENDOR_URL="https://splendor.example")
    assert checked.returncode == 0, checked.stderr


@pytest.mark.parametrize(
    ("command", "env", "why"),
    [
        ("serve", {"EMAIL_URL": "", "SPLENDOR_URL": "https://splendor.example"}, "no way to send mail"),
        ("serve", {"EMAIL_URL": "sendmail"}, "EMAIL_URL must look like"),
        ("serve", {"EMAIL_URL": "anymail://pigeon"}, "must name a provider"),
        ("serve", {"SPLENDOR_DKIM_KEY": "/nowhere"}, "cannot read SPLENDOR_DKIM_KEY"),
        ("serve", {"CELERY_BROKER_URL": "pigeon://loft"}, "must begin with redis://"),
        ("serve", {"DATABASE_URL": "postgres://me:a/b@127.0.0.1/x"}, "DATABASE_URL cannot be read"),
        ("serve", {"SPLENDOR_KEEP_MAIL_DAYS": "999999"}, "from 0 to 10000"),
        ("audit", {}, "there is no site"),
        ("worker", {}, "need CELERY_BROKER_URL"),
    ],
)
def test_a_service_that_could_not_work_refuses_to_start_and_says_why(unstarted, command, env, why):
    ports = [f"--{door}=127.0.0.1:{free_port()}" for door in ("http", "smtp") if command == "serve"]
    refused = unstarted.run(command, *ports, **env)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1) and why in refused.stderr
