"""Tests of what `splendor` does before it serves: its help, Django's deployment check, and refusing bad settings."""

import re

import pytest

from tests.support.service import Service, free_port


@pytest.fixture
def unstarted(tmp_path):
    """Return a Service that is not serving, to run commands on."""
    service = Service(tmp_path)
    service.sink.stop()
    return service


def test_help_says_what_each_of_our_commands_does_and_needs_no_site(unstarted):
    shown = unstarted.run("--help").stdout
    assert re.search(r"export +Print whole records", shown) and "  serve    " in shown and "startproject" not in shown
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
        ("serve", {"SPLENDOR_SMTP_TIMEOUT_SECONDS": "0"}, "from 1 to 300"),
        ("serve", {"SPLENDOR_LEASE_SECONDS": "2"}, "from 3 to 600"),
        ("serve", {"SPLENDOR_OUTAGE_SECONDS": "601"}, "from 5 to 600"),
        ("audit", {}, "there is no site"),
        ("worker", {}, "need CELERY_BROKER_URL"),
    ],
)
def test_a_service_that_could_not_work_refuses_to_start_and_says_why(unstarted, command, env, why):
    ports = [f"--{protocol}=127.0.0.1:{free_port()}" for protocol in ("http", "smtp") if command == "serve"]
    refused = unstarted.run(command, *ports, **env)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1) and why in refused.stderr
