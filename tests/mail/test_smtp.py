"""Sending through a real SMTP server: its connections, and a domain for which it hangs."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiosmtpd.controller import Controller

from games.mail.send import slow_domains, smtp
from games.models import Fault
from games.notices.channel import Postponed, Undeliverable
from tests.support.service import eventually, free_port

MAIL = b"Subject: test\r\n\r\n.a line with a dot\r\n"


class Relay:
    """Hangs on recipients at slow.example until it is `released`."""

    def __init__(self):
        self.received, self.hanging, self.released, self.mails_a_session = [], 0, threading.Event(), 100

    async def handle_MAIL(self, server, session, envelope, address, options):
        if sum(peer == session.peer for peer, _content in self.received) >= self.mails_a_session:
            return "421 4.7.0 too many mails in this session"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.hanging += address.endswith("@slow.example")
        while address.endswith("@slow.example") and not self.released.is_set():
            await asyncio.sleep(0.01)
        if not address.startswith("forgotten@"):  # with no recipient, the server refuses DATA
            envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append((session.peer, envelope.content))
        return "250 OK"


@pytest.fixture
def relay(settings, monkeypatch):
    server = Controller(handler := Relay(), hostname="127.0.0.1", port=free_port())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_URL, settings.EMAIL_HOST, settings.EMAIL_PORT = "smtp://", "127.0.0.1", server.port
    monkeypatch.setattr(slow_domains, "_hung", {})
    smtp.close_connection()
    server.start()
    yield handler
    handler.released.set()
    smtp.close_connection()
    server.stop()


def test_a_connection_is_used_again_until_the_server_ends_the_session(relay):
    relay.mails_a_session = 2
    for _ in range(4):
        smtp.send("ada@example.org", MAIL)
    assert [content for _peer, content in relay.received] == [MAIL] * 4
    assert len({peer for peer, _content in relay.received}) == 2


@pytest.mark.parametrize("raw", [b".\r\n", b"a\r\n.\r\nQUIT\r\n", b"a\r\n..\r\n.\r\n.b.\r\n", b"a\r\n.", b"a"])
def test_no_dot_ends_a_mail_early_or_is_lost(relay, raw):
    smtp.send("ada@example.org", raw)
    assert [content for _peer, content in relay.received] == [raw.removesuffix(b"\r\n") + b"\r\n"]


def test_a_server_that_refuses_data_is_not_sent_the_text(relay):
    with pytest.raises(Undeliverable, match="503"):  # the text would be answered with 500, as an unknown command
        smtp.send("forgotten@example.org", MAIL)


def test_more_mail_to_a_domain_that_hangs_is_postponed_and_other_mail_is_not(relay, monkeypatch):
    monkeypatch.setattr(slow_domains, "SLOW_SECONDS", 0)
    with ThreadPoolExecutor() as threads:
        for name in "ab":
            threads.submit(smtp.send, f"{name}@slow.example", MAIL)
        eventually(lambda: relay.hanging == 2)
        try:
            with pytest.raises(Postponed):
                slow_domains.check("c@slow.example")
            slow_domains.check("ada@example.org")
            smtp.send("ada@example.org", MAIL)
        finally:
            relay.released.set()
    slow_domains.check("c@slow.example")
    assert len(relay.received) == 3


def test_a_hang_is_the_domains_fault_only_once_the_server_has_answered_for_another(relay, settings):
    def fault():
        smtp.close_connection()
        settings.EMAIL_TIMEOUT = 0.5
        with pytest.raises(Undeliverable) as error:
            smtp.send("a@slow.example", MAIL)
        settings.EMAIL_TIMEOUT = 30
        return error.value.fault

    smtp.send("ada@example.org", MAIL)
    assert fault() == Fault.SITE
    smtp.send("ada@example.org", MAIL)
    assert fault() == Fault.DEFERRED
