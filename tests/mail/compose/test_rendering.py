"""Tests the mails that we send: line width, move links, size, threading, escaping, header folding and DKIM."""

import html
import re
from email import message_from_bytes, policy
from urllib.parse import parse_qs, urlsplit

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from hypothesis import given
from hypothesis import strategies as st

from games.commands.command_table import SYNTAX
from games.core.loaded_game import load_game
from games.engine import legal_moves, view
from games.mail.compose.plain_text import escape_command
from games.mail.inbound import inbox
from games.mail.parse.charsets import normalize_line
from games.mail.parse.html_text import html_lines
from games.mail.send import dkim_signing
from games.mail.send.message import RenderedMail
from games.mail.send.mime import to_bytes
from games.models import MailboxMail, Player
from games.reader.intent import read_intent
from games.reader.moves.outcomes import Play
from games.reader.moves.reading import read_move
from tests.support.cases import recorded
from tests.support.in_process import Mail, import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.scenarios import populate_site
from tests.support.turn_mails import LONG_NAMES, turn_mail

pytestmark = pytest.mark.django_db


def move_links_in(mail):
    targets = (urlsplit(html.unescape(link)) for link in re.findall(r'href="(mailto:[^"]+)"', mail.html))
    return [(target.path, parse_qs(target.query)["body"][0]) for target in targets]


def lines_that_would_play(mail):
    """Return the lines that would be played as a legal move, if one came back alone and unmarked."""
    history = load_game(mail.game).history
    state = history.states[mail.position]
    readings = {line: read_move([normalize_line(line)], view(state, state.mover)) for line in mail.text.splitlines()}
    return [line for line, each in readings.items() if isinstance(each, Play) and each.move in legal_moves(state)]


@pytest.mark.parametrize(
    "line", ["Splendor with Take red red. Ben (4vha)", "hidden card from deck 1.", "You lack 6 white and 2 blue."]
)
def test_a_line_that_only_happens_to_spell_a_move_is_not_played_either(line):
    assert not isinstance(read_move([escape_command(line)], import_game().history.view(0)), Play)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_no_line_of_any_mail_is_a_command_or_wider_than_72_columns(language):
    populate_site(language)
    for row in MailboxMail.objects.all():
        mail = Mail(row.address, row.raw)
        assert mail.kind not in ("turn", "refusal", "receipt") or not lines_that_would_play(mail)
        assert not read_intent([normalize_line(line) for line in mail.text.splitlines()], SYNTAX), mail.kind
        shown = html_lines(mail.html, with_quotes=True)
        assert len(shown) > 5 and [line for line in set(shown) if read_intent([line], SYNTAX)] == [], mail.kind
        for line in re.sub("[\u200c-\u200f\u2066-\u2069]", "", mail.text).splitlines():
            assert len(line) <= 72 or line.startswith(("http", "mailto:")), line


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_wrapped_end_of_a_purchase_a_threat_or_a_move_is_not_played(language):
    record = recorded(3)
    for played in range(40, len(record["moves"]), 3):
        assert not lines_that_would_play(turn_mail(record, played, language, LONG_NAMES[language]))


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("played", [0, 12, 30])
def test_every_move_link_is_a_legal_move(played, language):
    loaded = import_game(played=played, seats=[{"language": language}, {}])
    links = move_links_in(last_mail("ada", "turn"))
    assert len(links) > 3
    for _address, body in links:
        loaded.history.check(body.partition("\r\n")[0])


def test_a_move_link_plays_even_where_a_forwarder_strips_its_token():
    loaded = import_game()
    body = next(body for _address, body in move_links_in(last_mail("ada")) if body.startswith("reserve 31"))
    raw = f"From: ada@example.org\r\nTo: play@splendor.example\r\nSubject: Splendor\r\n\r\n{body}".encode()
    inbox.accept(raw, way="test", recipient="play@splendor.example")
    run_due_tasks()
    assert moves_of(loaded) == ["reserve 31"]


def test_a_games_mails_thread_together_and_say_what_they_are():
    import_game()
    reply(last_mail("ada"), "reserve 31")
    start, turn = (mail.message for mail in mails("ben"))
    assert turn["In-Reply-To"] == turn["References"] == start["Message-ID"]
    assert (turn["Auto-Submitted"], turn["List-Unsubscribe-Post"]) == ("auto-generated", "List-Unsubscribe=One-Click")
    assert re.search(r"<div[^>]*display:none[^>]*>• Ada reserved card 31", last_mail("ben").html)


def test_names_and_chat_stay_text_and_a_player_can_have_text_alone():
    import_game(seats=[{"name": "<b>Ada</b>"}, {}])
    reply(last_mail("ada"), "say <img src=x>\n\nreserve 31")
    assert "<b>Ada" not in last_mail("ben").html and "<img" not in last_mail("ben").html
    assert "<img src=x>" in last_mail("ben").text
    Player.objects.update(text_only=True)
    reply(last_mail("ben"), "board")
    assert last_mail("ben").html == ""


@given(st.lists(st.text("اسپلندور‌یکAb1(«:", min_size=1, max_size=12), min_size=1, max_size=25).map(" ".join))
def test_long_persian_subjects_and_names_survive_folding(words):
    name = words[:40].strip()
    raw = to_bytes(RenderedMail("ada@example.org", name, "اسپلندور", words, "text", "", "<1@example.org>"))
    message = message_from_bytes(raw, policy=policy.default)
    assert (message["Subject"], message["To"].addresses[0].display_name) == (words, name)


def test_a_signed_mail_verifies_against_the_dns_record_and_a_changed_reply_address_does_not(settings, tmp_path):
    key = rsa.generate_private_key(65537, 2048)
    pem = key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "key").write_bytes(pem)
    settings.DKIM_KEY = str(tmp_path / "key")
    import_game()
    raw, records = (
        dkim_signing.sign_mail(last_mail("ada").raw),
        {b"splendor._domainkey.splendor.example.": dkim_signing.dns_record()},
    )
    assert dkim.verify(raw, dnsfunc=lambda name, timeout: records[name])
    assert not dkim.verify(raw.replace(b"<play+", b"<evil+"), dnsfunc=lambda name, timeout: records[name])
