"""Tests that the running service receives mail by SMTP, by a pipe, from Postfix by LMTP, and from Dovecot by IMAP."""

import smtplib
import ssl
import subprocess

import pytest

from tests.support.mail_servers import Dovecot, Postfix
from tests.support.servers import require
from tests.support.service import Service, eventually, free_port

OPENING = "take white blue green"
pytestmark = pytest.mark.slow(seconds=40)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("protocols")
    arguments = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", folder / "key", "-out", folder / "chain"]
    subprocess.run([require("openssl"), *arguments.split(), *files], check=True, capture_output=True)
    running = Service(folder, SPLENDOR_TLS_CERTIFICATE=str(folder / "chain"), SPLENDOR_TLS_KEY=str(folder / "key"))
    running.lmtp = free_port()
    running.options = ["--lmtp", f"127.0.0.1:{running.lmtp}"]
    with running:
        yield running


def first_turn(service):
    """Open a game, and return its URL, the first turn mail and the second player's address."""
    url, (ada, ben) = service.open_game()
    return url, service.sink.wait(ada, "turn"), ben


def test_smtp_offers_starttls_relays_nothing_and_refuses_what_leads_to_no_seat(service):
    url, turn, ben = first_turn(service)
    assert service.deliver(turn.to, "someone@example.net", turn.answer(OPENING)) == 550
    assert service.deliver(turn.to, "play@splendor.example", b"Subject: Cheap pills\r\n\r\nBuy now\r\n") == 550
    assert service.deliver(turn.to, turn.reply_to, turn.answer("x" * 998 * 27_000)) == 552
    with smtplib.SMTP("127.0.0.1", service.smtp, "client.example") as client:
        client.starttls(context=ssl.create_default_context(cafile=service.folder / "chain"))
        client.sendmail(turn.to, [turn.reply_to.upper()], turn.answer(OPENING))
    service.sink.wait(ben, "turn")
    assert service.moves(url) == [OPENING]


def test_a_pipe_stores_a_mail_and_asks_for_another_try_whenever_it_cannot(service):
    url, turn, ben = first_turn(service)
    mail = f"From {turn.to} Mon Jan  4 12:00:00 2027\n{turn.answer(OPENING).decode()}"
    assert service.run("deliver", stdin=mail, DATABASE_URL=f"postgres://x@127.0.0.1:{free_port()}/x").returncode == 75
    assert service.run("deliver", stdin=mail, SPLENDOR_URL="nonsense").returncode == 75
    assert service.run("deliver", stdin="Subject: Cheap pills\n\nBuy now\n").returncode == 0
    assert service.run("deliver", "--sender", turn.to, "--recipient", turn.reply_to, stdin=mail).returncode == 0
    service.sink.wait(ben, "turn")
    assert service.moves(url) == [OPENING]


def test_postfix_hands_moves_over_by_lmtp_and_the_doctors_mail_comes_back(service):
    url, turn, ben = first_turn(service)
    with Postfix("splendor.example", service.lmtp) as postfix:
        postfix.send(turn.to, "play@splendor.example", b"Subject: Cheap pills\r\n\r\nBuy now\r\n")
        postfix.send(turn.to, turn.reply_to, turn.answer(OPENING))
        answer = service.sink.wait(ben, "turn")
        postfix.send(ben, answer.reply_to, answer.answer("reserve 31"))
        service.sink.wait(turn.to, "turn", 2)
        doctor = service.run("doctor", "--no-dns", EMAIL_URL=f"smtp://127.0.0.1:{postfix.port}")
        assert "status=bounced" not in postfix.log()
    assert service.moves(url) == [OPENING, "reserve 31"]
    assert doctor.returncode == 0, doctor.stdout
    assert "came back by lmtp" in doctor.stdout and '_dmarc.splendor.example. TXT "v=DMARC1' in doctor.stdout


def test_the_doctor_says_what_to_fix_when_its_mail_does_not_come_back(service):
    doctor = service.run("doctor", "--no-dns", "--wait", "1")
    assert doctor.returncode == 1
    assert "FIX  It did not come back" in doctor.stdout


def test_the_log_follows_a_mail_to_its_notice_and_holds_no_token_address_or_move(service):
    _url, turn, ben = first_turn(service)
    service.reply(turn, OPENING)
    service.sink.wait(ben, "turn")
    number = eventually(lambda: service.log().rpartition(" played")[0].rpartition("in=")[2])
    eventually(lambda: f"in={number} kind=turn sent" in service.log())
    assert f"in={number} stored" in service.log()
    assert not any(secret in service.log() for secret in (turn.reply_to[5:25], turn.to, OPENING))


def test_an_ordinary_mailbox_is_enough_and_survives_a_dropped_connection_and_new_uids(tmp_path):
    with Dovecot() as dovecot, Service(tmp_path, SPLENDOR_IMAP_URL=dovecot.url) as service:
        url, turn, ben = first_turn(service)
        dovecot.append(b"Subject: Lunch?\r\nFrom: mum@example.org\r\n\r\nSunday?\r\n")
        dovecot.append(turn.answer(OPENING), flags=r"(\Seen)")  # as if the owner had looked at it
        answer = service.sink.wait(ben, "turn")
        dovecot.stop()
        dovecot.reset_uids_and_flags()
        dovecot.start()
        dovecot.append(answer.answer("reserve 31"))
        service.sink.wait(turn.to, "turn", 2)
        with dovecot.client() as client:
            eventually(lambda: client.noop() and client.search(None, "UNKEYWORD SplendorDone")[1] == [b""])
            assert len(client.search(None, "UNSEEN")[1][0].split()) == 1
        assert service.moves(url) == [OPENING, "reserve 31"]
        assert not service.sink.find(turn.to, "refusal")
        assert service.inbound_heartbeats() == ["imap"]
