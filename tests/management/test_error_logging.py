"""Tests that an unexpected error in a server or command is logged with its traceback, and without its message."""

import io
import logging
import smtplib
import socket
import sys
import threading
from contextlib import closing
from unittest.mock import MagicMock

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from games.core.server_address import ServerAddress
from games.mail.inbound import imap, inbox, routing
from games.mail.inbound.server import InboundServer
from splendor_site.logs import RedactingFormatter, RepeatFilter
from splendor_site.server.periodic import PeriodicTask
from tests.support.service import eventually

SECRET = "hunter2"  # too short for the formatter to redact as a token
MAIL = b"Subject: new\r\n\r\nnew\r\n"
MAILBOX = ServerAddress("imap", "127.0.0.1", 1, "ada", SECRET, "")  # never contacted: the tests replace `connect`
log = logging.getLogger("games.tests")


def crash(*_args, **_kwargs):
    raise ValueError(SECRET)


def lose_database(*_args, **_kwargs):
    raise OperationalError("connection refused")


@pytest.fixture
def logged():
    """Return a function that gives the log so far, filtered and formatted as the service does it."""
    handler = logging.StreamHandler(output := io.StringIO())
    handler.setFormatter(RedactingFormatter())
    handler.addFilter(RepeatFilter())
    logging.root.addHandler(handler)
    yield output.getvalue
    logging.root.removeHandler(handler)


@pytest.fixture
def clients():
    """Run an inbound server, and return a connected client for each of its protocols."""
    smtp, lmtp = socket.create_server(("127.0.0.1", 0)), socket.create_server(("127.0.0.1", 0))
    server = InboundServer(smtp, lmtp)
    server.start()
    with (
        closing(smtplib.SMTP(*smtp.getsockname(), "client.example")) as smtp_client,
        closing(smtplib.LMTP(*lmtp.getsockname(), "client.example")) as lmtp_client,
    ):
        yield {"smtp": smtp_client, "lmtp": lmtp_client}
    server.stop()


def assert_traceback_without_secret(text):
    assert "ValueError" in text and ", in crash\n" in text
    assert SECRET not in text


def send_expecting_retry(client):
    with pytest.raises(smtplib.SMTPDataError) as refusal:
        client.sendmail("ada@example.org", ["play@splendor.example"], MAIL)
    assert refusal.value.smtp_code == 451 and SECRET.encode() not in refusal.value.smtp_error


@pytest.mark.parametrize("protocol", ["smtp", "lmtp"])
def test_a_crash_while_storing_a_mail(clients, logged, monkeypatch, protocol):
    monkeypatch.setattr(inbox, "accept", crash)
    send_expecting_retry(clients[protocol])
    assert_traceback_without_secret(logged())


def test_a_crash_in_an_smtp_command(clients, logged, monkeypatch):
    monkeypatch.setattr(routing, "tag_of", crash)
    client = clients["smtp"]
    client.ehlo()
    client.mail("ada@example.org")
    assert client.rcpt("play@splendor.example")[0] == 451
    assert_traceback_without_secret(logged())


def test_a_database_outage_logs_a_line_for_each_mail_and_one_traceback(clients, logged, monkeypatch):
    monkeypatch.setattr(inbox, "accept", lose_database)
    for _ in range(3):
        send_expecting_retry(clients["smtp"])
    assert (logged().count("could not store a mail"), logged().count(", in lose_database\n")) == (3, 1)


def test_an_imap_mailbox_that_keeps_failing_is_logged_once(logged, monkeypatch):
    monkeypatch.setattr(imap, "connect", crash)
    stopping = MagicMock(**{"is_set.side_effect": [False] * 5 + [True]})
    imap.Poller(MAILBOX, stopping).run()
    assert_traceback_without_secret(logged())
    assert (stopping.wait.call_count, logged().count("cannot be read")) == (5, 1)


@pytest.mark.django_db(transaction=True)
def test_a_crash_while_storing_a_mail_from_imap_leaves_it_in_the_mailbox(logged, monkeypatch):
    stopping, client = threading.Event(), MagicMock()
    client.__enter__.return_value = client
    client.search.return_value = [1]
    client.fetch.return_value = {1: {b"RFC822.SIZE": len(MAIL), b"BODY[]": MAIL}}
    client.idle.side_effect = stopping.set
    monkeypatch.setattr(imap, "connect", lambda _mailbox: client)
    monkeypatch.setattr(inbox, "accept", crash)
    imap.Poller(MAILBOX, stopping).run()
    assert_traceback_without_secret(logged())
    assert "was left there" in logged() and not client.add_flags.called


def test_a_beat_that_keeps_failing_is_logged_once(logged):
    failing = MagicMock(side_effect=crash)
    beat = PeriodicTask("sweep", failing, interval_seconds=0.001)
    beat.start()
    eventually(lambda: failing.call_count > 5)
    beat.stop()
    assert_traceback_without_secret(logged())
    assert logged().count("the sweep failed") == 1


@pytest.mark.django_db
def test_a_crash_in_the_deliver_command(logged, monkeypatch):
    monkeypatch.setattr("games.management.base.site_exists", lambda: True)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(MAIL)))
    monkeypatch.setattr(inbox, "accept", crash)
    with pytest.raises(CommandError, match=r"^the mail was not stored: ValueError$") as failure:
        call_command("deliver")
    assert failure.value.returncode == 75
    assert_traceback_without_secret(logged())


def log_retry(action):
    try:
        action()
    except Exception:
        log.exception("a retry failed", extra={"repeats": True})


def test_hours_of_one_failure_log_two_lines_a_minute_and_one_traceback_an_hour(logged, clock):
    for _ in range(2 * 360):
        log_retry(lose_database)
        clock.skip(seconds=10)
    assert (logged().count("a retry failed"), logged().count(", in lose_database\n")) == (2 * 120, 2)


def test_a_new_error_is_not_hidden_behind_a_repeating_one(logged):
    log_retry(lose_database)
    log_retry(crash)
    assert_traceback_without_secret(logged())
