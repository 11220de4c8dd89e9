"""Tests replies from a real mail program, taps, and replies that a group or a rule passed on, up to the move."""

import html
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from games.mail.inbound import inbox
from games.mail.parse import parse_mail
from games.models import IncomingMail
from games.notices import kinds, outbox
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.neomutt import reply_with_neomutt

pytestmark = pytest.mark.django_db
GROUP = {"List_Post": "<mailto:club@example.org>", "Precedence": "list", "From": "A via Club <club@example.org>"}


@pytest.mark.parametrize(("language", "move"), [("en", "take white blue green"), ("fa", "سفید آبی سبز بردار")])
@pytest.mark.parametrize("on_top", [True, False], ids=["above the quote", "below the quote"])
def test_neomutt_answers_a_turn(tmp_path, language, move, on_top):
    loaded = import_game(seats=[{"language": language}, {}])
    turn = last_mail("ada", "turn")
    [recipient], raw = reply_with_neomutt(tmp_path, turn, move, on_top=on_top)
    parsed = parse_mail(raw)
    assert parsed.search(re.compile("wrote:\n> ◆"))
    assert (list(parsed.reply_texts()), parsed.uncertain_lines()) == ([[move]], [])
    inbox.accept(raw, way="test", recipient=recipient, envelope_sender=turn.to)
    run_due_tasks()
    assert moves_of(loaded) == ["take white blue green"]
    assert mails("ben", "turn") and last_mail("ada").kind == "turn"


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_tap_plays_although_a_plus_and_the_line_breaks_become_spaces(language):
    loaded = import_game(seats=[{"language": language}, {}])
    turn = last_mail("ada", "turn")
    link = urlsplit(html.unescape(re.search(r'href="(mailto:[^"]+)"', turn.html)[1]).replace("+", " "))
    assert unquote(link.path) == turn.reply_to
    query = {name: " ".join(values[0].split()) for name, values in parse_qs(link.query).items()}
    reply(turn, query["body"], Subject=query["subject"], In_Reply_To=None)
    assert len(moves_of(loaded)) == 1 and last_mail("ada").kind == "turn"


def test_no_link_of_a_digest_has_a_bare_plus():
    import_game()
    outbox.notify_player(import_game().mover.player, kinds.Digest())
    run_due_tasks()
    digest = last_mail("ada", "digest")
    for part in (digest.text, digest.html):
        assert set(re.findall(r"mailto:play(\+|%2B)", part)) == {"%2B"}


def test_a_reply_through_a_group_plays_unless_a_rival_or_a_robot_wrote_it():
    loaded = import_game()
    turn = last_mail("ada", "turn")
    reply(turn, "reserve 35", **GROUP, X_Original_Sender="ada@example.org", Auto_Submitted="auto-replied")
    assert len(mails("ada")) == 1
    reply(turn, "reserve 17", **GROUP, X_Original_Sender="ben@example.org")
    assert moves_of(loaded) == []
    reply(turn, "reserve 31", **GROUP, X_Original_Sender="ada@example.org")
    assert moves_of(loaded) == ["reserve 31"]


def test_a_groups_mail_that_leads_to_no_game_is_not_bounced():
    raw = b"From: kim@example.net\nList-Post: <mailto:club@example.org>\nSubject: Re: Lunch\n\nAt noon?"
    inbox.accept(raw, way="test", recipient="play@splendor.example")
    run_due_tasks()
    assert IncomingMail.objects.get().outcome == "ignored: it leads to no seat"
