"""Tests that the wheel and the last commit install and play a game, with nothing of the checkout on their path."""

import subprocess
import sys

import pytest

from games.engine import spell
from tests.support import service as service_module
from tests.support.cases import history_of, recorded
from tests.support.service import ROOT, WEB, Service

pytestmark = [pytest.mark.release, pytest.mark.timeout(1200)]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.resolve().as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_plays_a_game_in_both_languages(tmp_path, monkeypatch, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    install = [tmp_path / "venv/bin/pip", "install", "-q", "-c", ROOT / "requirements/base.txt", source(tmp_path)]
    subprocess.run(install, check=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(service_module, "SPLENDOR", (str(tmp_path / "venv/bin/splendor"),))
    record = recorded()
    with Service(tmp_path, PYTHONPATH=None) as service:
        url, addresses = service.open_game(record, seats=[{"language": "fa"}, {}])
        for position, move in enumerate(history_of(record).entries):
            turn = service.sink.wait(addresses[position % 2], "turn", position)
            service.reply(turn, spell(move, ("fa", "en")[position % 2]))
        assert "اسپلندور" in service.sink.wait(addresses[0], "result").subject
        assert service.moves(url) == record["moves"]
        assert all(WEB.open(page).status == 200 for page in (url, f"{service.url}/static/site.css"))
        service.run("newgame", "bot:hard", "ada@example.org").check_returncode()
        service.sink.wait("ada@example.org", "turn", 1)
