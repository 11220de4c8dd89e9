"""Tests that what each release stored and mailed still opens. The numbered folders never change.

Each is named for its database format. Backups and records are at format 1 in both.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from tests.support.received_mail import Mail
from tests.support.service import WEB, Service

pytestmark = pytest.mark.parametrize(
    "samples", [Path(__file__).parent / name for name in "12"], ids=lambda path: path.name
)


def from_its_database(service, samples):
    data = Path(service.env["SPLENDOR_DATA"])
    data.mkdir()
    service.env.pop("DATABASE_URL", None)
    (data / "splendor.sqlite3").write_bytes(gzip.decompress((samples / "splendor.sqlite3.gz").read_bytes()))
    shutil.copy(samples / "test-key", data / "secret-key")


def from_its_backup(service, samples):
    service.run("restore", str(samples / "backup.gz")).check_returncode()


def holds(newer, older):
    """A later release may add keys to a record."""
    return {key: newer[key] for key in older} == older


@pytest.mark.parametrize("restore", [from_its_database, from_its_backup])
def test_a_site_opens_whole_and_its_mailed_link_and_reply_address_work(tmp_path, restore, samples):
    service, turn = Service(tmp_path), Mail("ada@example.org", (samples / "turn.eml").read_bytes())
    restore(service, samples)
    assert holds(
        json.loads(service.run("export", turn.game).stdout), json.loads((samples / "record.json").read_bytes())
    )
    assert service.run("audit").returncode == 0
    with service:
        link = next(line for line in turn.text.splitlines() if "/play/" in line)
        assert b"Your turn" in WEB.open(service.url + link[link.index("/play/") :]).read()
        service.reply(turn, "reserve deck 3")
        service.sink.wait("sara@example.org", "turn", turn.position + 1)


def test_a_record_is_imported_whole(tmp_path, samples):
    service, record = Service(tmp_path), (samples / "record.json").read_text("utf-8")
    service.sink.stop()
    service.run("import", "-", stdin=record).check_returncode()
    assert holds(json.loads(service.run("export").stdout), json.loads(record))
