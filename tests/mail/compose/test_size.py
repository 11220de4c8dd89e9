"""No mail passes 80 KB on the wire, and one that must leave something out still says what matters."""

import html
import quopri
import re
from dataclasses import replace
from random import Random

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games.core.loaded_game import load_game
from games.engine import HOUSE, Deal, History, ReserveDeck, legal_moves
from games.mail.compose.layout import shorten
from games.mail.send.message import RenderedMail
from games.mail.send.mime import to_bytes
from games.models import MailboxMail, OutgoingMail, Seat
from tests.support.cases import recorded
from tests.support.in_process import Mail, import_game, last_mail, reply
from tests.support.turn_mails import HEAVIEST_NAMES, LONG_NAMES, digest_for, digest_of, newest_mail, turn_mail

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]
LIMIT = 80_000 - 1_000  # leaves room for a DKIM signature
LONGEST_CHAT = " ".join(["🙂🙃😉😊'"] * 166)


def assert_all_fit():
    assert max(len(raw) for raw in MailboxMail.objects.values_list("raw", flat=True)) <= LIMIT


def hoarding_game(players, turns):
    """Return a record with ten nobles, in which everyone reserves what they can and then keeps their tokens."""
    rules = replace(HOUSE, nobles_dealt=10)
    deal = Deal.shuffled(rules, players, Random(1))
    history = History.begin(rules, players, deal)
    while history.position < turns:
        moves = legal_moves(history.state)
        open_reserves = [m for m in moves if str(m).startswith("reserve") and not isinstance(m, ReserveDeck)]
        takes = [move for move in moves if str(move).startswith("take")]
        history = history.then(((open_reserves if history.position < 76 else []) or takes or moves)[0])
    moves = list(map(str, history.entries))
    return {"rules": rules.to_data(), "players": players, "deal": deal.to_data(), "moves": moves}


@pytest.mark.parametrize(("language", "most"), [("en", 32_000), ("fa", 45_000)])
def test_an_ordinary_turn_is_light(language, most):
    sizes = sorted(len(turn_mail(recorded(), played, language).raw) for played in (10, 20, 30, 40, 50))
    assert sizes[2] < most


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("players", [2, 4])
def test_the_heaviest_table_fits_with_chat_the_guide_or_the_history(players, language):
    record = hoarding_game(players, 230)
    mail = turn_mail(record, 229, language, HEAVIEST_NAMES, title="𝔸" * 60, chat=LONGEST_CHAT)
    assert mail.kind == "turn" and "🙂🙃😉😊" in mail.html and 'class="takes' in mail.html
    rival = load_game(mail.game).seats[0].player.email
    for line in ("help", "history"):
        for _ in range(2):
            reply(newest_mail(rival), f"say {LONGEST_CHAT}")
        reply(mail, line)
    assert newest_mail(mail.to).kind == "receipt"
    assert_all_fit()


def test_a_first_mail_keeps_its_guide_sheet_and_every_move_link():
    import_game(recorded(4), seats=[{"name": name, "language": "fa"} for name in LONG_NAMES["fa"]])
    mail = last_mail("ada", "turn")
    assert mail.html.count("mailto:") == 15 + 12 + 3 and mail.html.count("<h3") > 5
    assert_all_fit()


def test_a_player_who_missed_300_moves_gets_the_first_and_the_last(monkeypatch):
    monkeypatch.setattr("games.mail.compose.missed_moves._last_entry_known", lambda *_: 0)
    monkeypatch.setattr("games.mail.compose.missed_moves._last_entry_mailed", lambda *_: 0)
    mail = turn_mail(hoarding_game(2, 330), 330, "fa", HEAVIEST_NAMES)
    assert f"/games/{mail.game}/?lang=fa" in mail.text and "mailto:" in mail.html
    assert_all_fit()


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("players", [2, 4])
def test_a_digest_of_ten_draws_every_table(language, players):
    digest = digest_of(recorded(players), 10, language)
    tables = digest.html.split("/play/")[1:]
    assert len(tables) == 10
    for seat, table in zip(Seat.objects.filter(player__email=digest.to).order_by("game"), tables, strict=True):
        drawn = {int(number) for number in re.findall(r'<div class="g\d">. #(\d+)', table)}
        assert drawn == set(load_game(seat.game_id).state.table) - {0}
    assert_all_fit()


@pytest.mark.slow(seconds=10)
def test_the_heaviest_digest_shows_its_30_games_and_the_answer_to_it_fits():
    digest = digest_of(recorded(4, "house"), 30, "fa", HEAVIEST_NAMES, title="𝔸" * 60, chat=LONGEST_CHAT)
    tables = html.unescape(digest.html).split("/play/")[1:]
    assert len(tables) == digest.text.count("/play/") == 30
    assert all("امتیازها" in table and '<b class="g' in table for table in tables)
    codes = [re.search(r"\(\u2068?(\w{4,})\u2069?\)", table)[1] for table in tables]
    for command in ("history", "take white blue gren"):
        reply(digest, "\n".join(f"{code}: {command}" for code in codes))
        assert newest_mail(digest.to).kind == "digest-answer"
    assert_all_fit()


def test_chat_that_a_digest_has_no_room_for_comes_later():
    reader = "kim@example.org"
    turn_mail(recorded(), 2, reader=reader)
    reply(newest_mail(reader), "digest 08:00")
    for _ in range(12):
        turn_mail(recorded(), 2, reader=reader, chat=LONGEST_CHAT)
    Seat.objects.update(remarks_seen=0)
    shown = digest_for(reader).html.count("│")
    assert 0 < shown < 12 and Seat.objects.filter(player__email=reader, remarks_seen=1).count() == shown


def test_a_digest_shows_short_chat_even_where_it_has_no_room_for_the_board():
    reader = digest_of(recorded(4), 16, "fa", chat="سلام").to
    Seat.objects.update(remarks_seen=0)
    digest = digest_for(reader)
    assert digest.html.count('class="small grid') < digest.html.count("│") >= 15


def test_a_digest_of_a_few_games_has_their_take_links():
    assert digest_of(recorded(), 4, "en").html.count('class="takes') == 4


@pytest.mark.parametrize("games", [1, 10, 30])
def test_through_a_provider_a_persian_mail_fits_in_quoted_printable_too(settings, monkeypatch, games):
    digest = digest_of(recorded(4), games, "fa", LONG_NAMES["fa"])
    sent = []
    settings.MAIL_PROVIDER = "mailgun"
    monkeypatch.setattr("games.mail.send.provider.send", lambda mail: sent.append(mail) or "")
    OutgoingMail.objects.filter(player__email=digest.to, kind="digest").update(state="waiting", due_at=timezone.now())
    import_game(recorded(4), seats=[{"name": name, "language": "fa"} for name in LONG_NAMES["fa"]])
    sizes = [len(quopri.encodestring((mail.text + mail.html).encode()).replace(b"\n", b"\r\n")) for mail in sent]
    assert len(sizes) > 4 and max(sizes) <= LIMIT - 2_000


@given(st.lists(st.text("aب", max_size=9), max_size=12), st.integers(0, 60))
def test_a_shortened_list_keeps_its_ends_and_says_so(lines, most):
    kept = shorten(lines, most)
    if kept != lines:
        at = next(at for at, line in enumerate(kept) if "left out" in line)
        head, tail = kept[:at], kept[at + 1 :]
        assert head == lines[:at] and tail == lines[len(lines) - len(tail) :] and len(head + tail) < len(lines)
        kept = head + tail
    assert len("".join(kept).encode()) <= most


@given(st.text("a =ب◆\n.", min_size=1, max_size=40), st.integers(0, 200))
def test_no_text_is_encoded_larger_than_in_base64_and_it_reads_back(piece, padding):
    text = f"{piece}{'x' * padding}|" * 50 + "\n"
    raw = to_bytes(RenderedMail("ada@example.org", "", "Splendor", "Hi", text, "", "<1@example.org>"))
    assert Mail("", raw).text == text
    assert len(raw.partition(b"\r\n\r\n")[2]) <= (len(text.encode()) + text.count("\n")) * 78 / 57 + 6
