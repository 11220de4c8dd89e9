import doctest
import pkgutil
import re
import smtplib
import socket
import sys
import threading

import pytest

from games.mail.inbound.server import InboundServer
from games.mail.send import smtp
from tests.support.in_process import import_game, last_mail, run_due_tasks
from tests.support.service import ROOT, Sink

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def test_the_engines_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_every_setting_is_documented():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("splendor_site/**/*.py"))
    assert set(re.findall(r"SPLENDOR_\w+", source)) == set(
        re.findall(r"SPLENDOR_\w+", (ROOT / "docs/settings.md").read_text("utf-8"))
    )


def test_the_public_python_names_exist():
    names = re.findall(r"^\| `(splendor_site[\w.:]+)`", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE)
    assert names == ["splendor_site.settings", "splendor_site.wsgi:application", "splendor_site.cli:main"]
    assert all(map(pkgutil.resolve_name, names))


def test_every_source_file_that_a_page_names_exists():
    for page in PAGES:
        for path in re.findall(r"`((?:\w+/)+\w+\.py)`", page.read_text("utf-8")):
            assert (ROOT / path).exists() or (ROOT / "games" / path).exists(), f"{page.name}: {path}"


@pytest.mark.django_db(transaction=True)
def test_a_reply_passes_through_the_files_that_the_architecture_names_in_that_order(settings):
    steps = re.findall(
        r"^\| \d+ \| `(\S+)` \| `(\w+)`", (ROOT / "docs/architecture.md").read_text("utf-8"), re.MULTILINE
    )
    assert 0 < len(steps) <= 12
    import_game()
    turn, sink, listener, calls = last_mail("ada"), Sink(), socket.create_server(("127.0.0.1", 0)), []
    settings.EMAIL_URL, settings.EMAIL_HOST, settings.EMAIL_PORT = "smtp://", "127.0.0.1", sink.port

    def trace(frame, event, _argument):
        if event == "call":
            calls.append((frame.f_code.co_filename.removeprefix(f"{ROOT}/"), frame.f_code.co_name))

    server = InboundServer(listener, None)
    threading.setprofile(trace)
    sys.setprofile(trace)
    try:
        server.start()
        with smtplib.SMTP(*listener.getsockname(), "client.example") as client:
            client.sendmail(turn.to, [turn.reply_to], turn.answer("reserve deck 1"))
        run_due_tasks()
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
        server.stop()
        smtp.close_connection()
        sink.stop()
    assert sink.find("ben@example.org", "turn")
    remaining = iter(calls)
    assert [step for step in steps if step in remaining] == steps
