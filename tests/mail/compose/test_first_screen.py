"""Tests what a mail says first: the turn at a glance, the result, and the game's title."""

import html
import re

import pytest

from games.core.loaded_game import load_game
from games.engine import CARDS, Hand, view
from games.mail.compose.glance import glance_at, short_names
from games.models import MailboxMail
from games.text import tokens_in_words, use_language
from tests.support.cases import lines_of, recorded
from tests.support.in_process import Mail, last_mail, reply
from tests.support.positions import gems, position
from tests.support.scenarios import populate_site, send_rare_mails
from tests.support.turn_mails import LONG_NAMES, SHORT_NAMES, busiest_turn, digest_for, newest_mail, turn_mail

pytestmark = pytest.mark.django_db
NAMES = ("Ada", "Ben", "Cleo")
SEVEN_BLACK = Hand(gems("black " * 6 + "gold"))  # enough for card 72, which brings 4 points


def first_lines(mail):
    return " ".join(" ".join(mail.text.replace("\u200f", "").splitlines()[:20]).replace(" · ", " ").split())


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_first_20_lines_decide_the_turn(players, language):
    record, played = busiest_turn(players)
    mail = turn_mail(record, played, language, LONG_NAMES[language])
    state, lines = load_game(mail.game).state, first_lines(mail)
    hand, names = state.hands[state.mover], short_names(LONG_NAMES[language][:players])
    with use_language(language):
        glance = glance_at(view(state, state.mover), names)
        expected = [tokens_in_words(hand.tokens), tokens_in_words(hand.bonuses), glance.can_buy]
    assert len(glance.threats) == players - 1
    assert all(sentence in lines for sentence in expected + [threat.sentence for threat in glance.threats])
    for seat, name in enumerate(names):
        if seat != state.mover:
            assert f"• {name} " in lines.partition(expected[1])[0]  # their move
            assert int(re.findall(rf"{re.escape(name)} (\d+)[,،.]", lines)[0]) == state.points[seat]


def threat_of(hands, **fields):
    state = position(players=len(hands), nobles=(10,))._replace(hands=hands, table=(72,) + (0,) * 11)._replace(**fields)
    return [threat.sentence for threat in glance_at(view(state, state.mover), NAMES).threats]


def test_the_reader_is_told_that_they_can_win_or_end_the_game():
    rich = SEVEN_BLACK._replace(points=11)
    state = position(nobles=(10,))._replace(hands=(rich, rich), table=(72,) + (0,) * 11)
    first, last = (glance_at(view(state._replace(mover=seat), seat), NAMES) for seat in (0, 1))
    assert (first.win, last.win) == ("#72 brings you to 15 points.", "You win with #72.")
    mail = turn_mail(lines_of("games")[1], 65)
    assert "You win with #90." in first_lines(mail) and "You win with #90." in mail.html


def test_a_card_in_a_rivals_reserve_is_named_as_such():
    holder = SEVEN_BLACK._replace(reserved=(72,))
    assert threat_of((Hand(), holder), table=(0,) * 12) == ["Ben can afford reserved #72 (white, +4)."]


def test_a_threat_says_only_what_is_so():
    assert (CARDS[72].cost, CARDS[72].points) == (gems("black " * 7), 4)
    rich = SEVEN_BLACK._replace(points=11)
    assert threat_of((Hand(), SEVEN_BLACK)) == ["Ben can afford #72 (white, +4)."]
    assert threat_of((Hand(), rich)) == ["Ben can win next turn with #72."]
    assert threat_of((Hand(), rich, Hand())) == ["Ben can reach 15 points with #72."]  # Cleo would still move
    assert threat_of((rich, Hand()), mover=1) == ["Ada can reach 15 points with #72."]
    assert threat_of((Hand(points=16), Hand(), rich), mover=1) == ["Cleo can reach 15 points with #72."]  # and lose
    assert threat_of((rich._replace(points=15), Hand()), mover=1) == []  # Ada has had her last turn
    held = rich._replace(reserved=(72,))
    assert threat_of((Hand(), held), table=(0,) * 12) == ["Ben can win next turn with reserved #72."]
    assert threat_of((Hand(), held._replace(blind=(72,))), table=(0,) * 12) == []


def test_a_threat_names_the_noble_in_reach():
    near = Hand(bonuses=gems("white " * 3 + "blue " * 4))
    assert threat_of((Hand(), near)) == ["Ben is one white card from noble 10."]
    assert threat_of((Hand(), near._replace(tokens=SEVEN_BLACK.tokens))) == ["Ben can get noble 10 with #72."]


def test_names_that_are_cut_alike_stay_apart():
    assert short_names(["A" * 20 + "b", "A" * 20 + "c", "Cleo", "Dara"]) == [
        "A" * 13 + "…1",
        "A" * 13 + "…2",
        "Cleo",
        "Dara",
    ]


@pytest.mark.parametrize("players", [2, 4])
def test_the_result_begins_with_my_place_and_all_scores(players):
    record = recorded(players)
    mail = turn_mail(record, len(record["moves"]))
    loaded = load_game(mail.game)
    ranked = sorted(loaded.seats, key=lambda seat: (seat.place, -loaded.state.points[seat.number]))
    for reader in loaded.seats:
        result = newest_mail(reader.player.email)
        expected = [f"Your place: {reader.place} of {players}."]
        for seat in ranked:
            name = SHORT_NAMES["en"][seat.number] + " (you)" * (seat is reader)
            expected.append(f"• {seat.place}. {name}: {loaded.state.points[seat.number]} points")
        assert result.text.splitlines()[4 : 5 + players] == expected
        visible = re.sub("<[^>]*>", " ", result.html.partition("</h1>")[2].partition("</p>")[2])
        assert " ".join(visible.replace(":", "").split()).startswith(" ".join(expected).replace(":", ""))


@pytest.mark.parametrize("title", ["Friday <b>club</b>", "buy 17"])
def test_a_title_shows_in_the_header_and_the_digest_and_stays_text(title):
    mails = [turn_mail(recorded(), 2, reader="kim@example.org", title=title) for _ in range(3)]
    for mail in (mails[0], digest_for("kim@example.org")):
        assert re.search(rf"^(•|◇◇) {title} \(\w{{4}}\)", mail.text, re.MULTILINE)
        assert f"{html.escape(title)} (" in mail.html and "<b>club" not in mail.html


def test_every_unsigned_link_of_a_persian_mail_opens_in_persian(monkeypatch):
    monkeypatch.setattr("games.commands.overviews.MAX_ENTRIES_BY_MAIL", 5)
    populate_site("fa")
    reply(last_mail("ada", "turn"), "history")
    send_rare_mails("fa")
    starts = ("play", "member", "invitation", "unsubscribe", "sign-in", "new-address", "puzzles/mailed", "puzzles/stop")
    signed, unsigned = re.compile(rf"/({'|'.join(starts)})/[^/?]+/|/puzzles/\w{{44}}/"), set()
    for mail in (Mail(row.address, row.raw) for row in MailboxMail.objects.all()):
        if mail.message["Content-Language"] == "fa":
            paths = re.findall(r'http://testserver([^\s"<\u2069]*)', f"{mail.text} {mail.html}")
            to_share = f"/games/{mail.game}/" if mail.kind == "hosting" else None
            unsigned |= {path for path in paths if not signed.match(path) and path != to_share}
    assert len(unsigned) > 6 and [path for path in unsigned if not path.endswith("?lang=fa")] == []
