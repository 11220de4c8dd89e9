"""Tests of mail to the postmaster by SMTP, LMTP and the pipe, and of a piped mail with several recipients."""

import io
import smtplib
import socket
from types import SimpleNamespace

import pytest

from games.mail.inbound import postmaster
from games.mail.inbound.server import InboundServer
from games.management.commands import deliver
from games.models import Incident, IncomingMail
from tests.support.in_process import import_game, last_mail, mails, moves_of, run_due_tasks

pytestmark = pytest.mark.django_db(transaction=True)
OPENING, POSTMASTER, SENDER = "take white blue green", "postmaster@splendor.example", "abuse@example.net"


def complaint(number=0, text="Your mail is not wanted here."):
    return f"From: {SENDER}\r\nSubject: Stop\r\nMessage-ID: <{number}@example.net>\r\n\r\n{text}\r\n".encode()


def kept():
    return list(IncomingMail.objects.filter(outcome=postmaster.OUTCOME).order_by("pk"))


@pytest.fixture
def pipe(monkeypatch):
    """Return a function that runs `splendor deliver` with a mail and arguments, and returns its exit status."""

    def run(raw, *arguments):
        monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=io.BytesIO(raw)))
        try:
            deliver.Command().run_from_argv(["splendor", "deliver", *arguments])
        except SystemExit as stop:
            return stop.code
        return 0

    return run


@pytest.fixture(params=["smtp", "lmtp", "pipe"])
def way(request):
    return request.param


@pytest.fixture
def send(way, pipe):
    """Return a function that hands over a mail for one recipient. It returns the reply code, or 250 for exit 0."""
    if way == "pipe":
        yield lambda recipient, raw: pipe(raw, f"--sender={SENDER}", "--recipient", recipient) or 250
        return
    listener = socket.create_server(("127.0.0.1", 0))
    server = InboundServer(*((listener, None) if way == "smtp" else (None, listener)))
    server.start()

    def run(recipient, raw):
        with (smtplib.SMTP if way == "smtp" else smtplib.LMTP)(*listener.getsockname(), "client.example") as client:
            client.ehlo()
            client.mail(SENDER)
            code = client.rcpt(recipient)[0]
            return client.data(raw)[0] if code == 250 else code

    yield run
    server.stop()


@pytest.mark.parametrize("address", [POSTMASTER, "Postmaster", "POSTMASTER+tag@Splendor.Example"])
def test_mail_to_the_postmaster_is_kept_once_and_the_operator_is_alerted(send, way, address):
    assert send(address, complaint()) == send(address, complaint()) == 250
    [mail] = kept()
    assert mail.way == way and b"not wanted here" in bytes(mail.raw)
    assert f"splendor rawmail {mail.pk} " in Incident.objects.get(kind=Incident.Kind.POSTMASTER).detail


def test_another_domains_postmaster_is_not_ours(send, way):
    assert send("postmaster@example.net", complaint()) == (250 if way == "pipe" else 550)
    assert not kept()


def test_mail_to_the_postmaster_is_neither_played_nor_answered(send):
    game, turn = import_game(), last_mail("ada", "turn")
    assert send(POSTMASTER, turn.answer(OPENING, To=POSTMASTER)) == 250
    run_due_tasks()
    assert (len(kept()), moves_of(game), len(mails("ada"))) == (1, [], 1)


def test_a_flood_to_the_postmaster_is_bounded_and_causes_no_bounce(send, way):
    codes = [send(POSTMASTER, complaint(number, "Stop it.\r\n" * 5000)) for number in range(11)]
    assert codes == [250] * 10 + [452 if way == "smtp" else 250]
    assert len(kept()) == 10 and all(len(mail.raw) < postmaster.MAX_KEPT_BYTES + 100 for mail in kept())


def test_a_service_whose_address_is_the_postmasters_still_plays(settings, pipe):
    settings.SERVICE_ADDRESS = POSTMASTER
    game, turn = import_game(), last_mail("ada", "turn")
    assert pipe(turn.answer(OPENING), "--recipient", turn.reply_to) == 0
    run_due_tasks()
    assert (moves_of(game), kept()) == ([OPENING], [])


@pytest.mark.parametrize(
    "arguments",
    [
        "--sender ada@example.org --recipient {0} {1}",
        "--sender=ada@example.org --recipient={0} --recipient={1}",
        "--recipient {0} {1} {0} --sender -ada@example.org",
        "--sender ada@example.org --recipient -x@splendor.example {0} play@splendor.example {1}",
    ],
)
def test_a_piped_mail_for_two_seats_plays_once_in_each(pipe, arguments):
    games, turns = [import_game(), import_game()], mails("ada", "turn")
    raw, arguments = turns[0].answer(OPENING), arguments.format(*(turn.reply_to for turn in turns)).split()
    assert pipe(raw, *arguments) == pipe(raw, *arguments) == 0
    run_due_tasks()
    assert [moves_of(game) for game in games] == [[OPENING], [OPENING]]
    assert not mails("ada", "refusal")


def test_a_piped_mail_for_a_seat_and_the_postmaster_reaches_both(pipe):
    game, turn = import_game(), last_mail("ada", "turn")
    assert pipe(turn.answer(OPENING), "--sender", turn.to, "--recipient", POSTMASTER, turn.reply_to) == 0
    run_due_tasks()
    assert (moves_of(game), len(kept())) == ([OPENING], 1)


@pytest.mark.parametrize("null_sender", [["--sender="], ["--sender", ""], ["--sender"]])
def test_a_piped_mail_with_the_null_sender_is_a_robots(pipe, null_sender):
    game, turn = import_game(), last_mail("ada", "turn")
    assert pipe(turn.answer(OPENING), *null_sender, "--recipient", turn.reply_to) == 0
    run_due_tasks()
    assert moves_of(game) == [] and IncomingMail.objects.get().outcome.startswith("ignored")


def test_a_mistake_in_the_pipes_options_asks_for_another_try(pipe):
    assert pipe(complaint(), "--recipients", POSTMASTER) == 75
