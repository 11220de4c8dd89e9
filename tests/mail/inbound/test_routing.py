"""A reply address still leads to its seat after a desktop has misread the "+" in a mailto link."""

import smtplib
import socket

import pytest

from games.mail.inbound import inbox, routing
from games.mail.inbound.server import InboundServer
from tests.support.in_process import import_game, last_mail, moves_of, run_due_tasks

TAKE = "take white blue green"
TOKEN = "aeaqrjdqnxubqanizwjysba5"
SPELLINGS = ["play {}", '"play {}"', '"play+{}"', "play\\ {}", "play%2B{}", "play%20{}", "play{}", "{}"]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_gives_the_token(spelling):
    assert routing.tag_of(f"<{spelling.format(TOKEN)}@splendor.example>") == TOKEN
    assert routing.tag_of(f"<{spelling.format(TOKEN)}@else.example>") is None


@pytest.mark.parametrize("local", ["player", "display", f"other+{TOKEN}", "alexandermontgomerysmithe", ""])
def test_another_mailbox_at_the_same_domain_is_not_ours(local):
    assert routing.tag_of(f"{local}@splendor.example") is None


@pytest.mark.django_db
@pytest.mark.parametrize("spelling", ["play {}", '"play {}"', "play%2B{}"])
def test_the_to_header_alone_is_enough(spelling):
    loaded, turn = import_game(), last_mail("ada")
    address = f"{spelling.format(routing.tag_of(turn.reply_to))}@splendor.example"
    inbox.accept(turn.answer(TAKE, To=address, In_Reply_To=None), way="test")
    run_due_tasks()
    assert moves_of(loaded) == [TAKE]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("spelling", ["play {}", '"play {}"', "play%2B{}"])
def test_the_smtp_server_takes_it(spelling):
    loaded, turn, listener = import_game(), last_mail("ada"), socket.create_server(("127.0.0.1", 0))
    server = InboundServer(listener, None)
    server.start()
    try:
        with smtplib.SMTP(*listener.getsockname(), "client.example") as client:
            client.ehlo()
            client.mail(turn.to)
            address = f"{spelling.format(routing.tag_of(turn.reply_to))}@splendor.example"
            assert client.docmd("RCPT", f"TO:<{address}>")[0] == 250
            client.data(turn.answer(TAKE, To=None, In_Reply_To=None))
    finally:
        server.stop()
    run_due_tasks()
    assert moves_of(loaded) == [TAKE]
