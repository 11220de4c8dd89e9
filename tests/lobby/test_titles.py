"""Tests of a game's title: where it is given, where it shows, and what it must not do."""

import json
from email.header import Header

import icalendar
import pytest

from games.accounts.api_keys import create_key
from games.core import links
from games.core.titles import clean_title
from games.mail.parse import parse_mail
from games.models import Game
from games.privacy.erasure import erase_account
from games.records import importer
from games.records.export import full_record
from games.records.json_stream import BadRecord
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in, reload
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db
BAD_TITLES = ["see spam.com", "https://a", "eve@example.org", "ｓｐａｍ．ｃｏｍ", "spam\u200b.com", "x" * 61]


def create_by_api(client, **body):
    headers = {"Authorization": f"Bearer {create_key(confirmed_player('ada'), 'tests')}"}
    return client.post("/api/v1/games", {"bots": ["easy"], **body}, "application/json", headers=headers)


def finish(loser):
    reply(last_mail(loser, "turn"), "resign")
    reply(last_mail(loser, "confirm"), "confirm resign")


def test_a_title_shows_as_text_wherever_the_game_is_named(client):
    ada, title, escaped = client_of(confirmed_player("ada")), "<b>Friday</b> {club}", "&lt;b&gt;Friday&lt;/b&gt; {club}"
    form = {"title": f" {title}\n", "friends": "ben@example.org", "open_seats": 1, "public": "on"}
    form["first_seat"] = "in-order"
    room = ada.post("/new/", form, follow=True).text
    run_due_tasks()
    invitation, code = last_mail("ben"), Game.objects.get().pk[:4]
    assert b"Friday" not in invitation.raw  # it can be sent to any address
    invited = client.get(link_in(invitation, "/invitation/")).text
    for page in (room, invited, client.get("/lobby/").text, ada.get("/my-games/").text):
        assert escaped in page and title not in page
    assert last_mail("ada").subject == f"Waiting for players: Splendor “{title}” ({code})"
    reply(invitation, "accept")
    reply(last_mail("ada"), "start")
    assert last_mail("ada").subject == f"Your turn: Splendor “{title}” with Ben ({code})"
    [event] = icalendar.Calendar.from_ical(client.get(links.calendar(confirmed_player("ada"))).text).events
    assert title in event["summary"] and escaped in client.get("/lobby/").text


def test_the_api_takes_and_gives_a_title(client):
    assert [create_by_api(client, **body).json()["title"] for body in ({"title": "Cup"}, {})] == ["Cup", ""]


@pytest.mark.parametrize("title", BAD_TITLES)
def test_a_link_or_a_long_title_is_refused_by_the_form_the_api_and_an_import(client, title):
    assert "A title " in client_of(confirmed_player("ada")).post("/new/", {"title": title, "bot": "easy"}).text
    assert create_by_api(client, title=title).status_code == 422
    with pytest.raises(BadRecord, match="title"):
        import_game(title=title)
    assert not Game.objects.exists()


def test_a_title_cannot_imitate_the_marks_of_our_mail():
    assert clean_title("◆ Splendor [[ref:abc] ◇ \u202e(abcd) (final)") == "Splendor ref:abc] [abcd] (final)"


def test_a_record_and_a_download_keep_the_title():
    loaded = import_game(title="جام جمعه")
    record = full_record(loaded)
    assert (record["format"], Game.objects.get(pk=importer.store(importer.validate(record))).title) == (1, "جام جمعه")
    download = client_of(loaded.seats[0].player).post("/my-data/", {"do": "download"}).getvalue()
    assert json.loads(download)["games"][0]["title"] == "جام جمعه"


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("title", ["reserve 31", "resign", "x” (abcd) reserve 31", "Re: new", "رزرو ۳۱", "unsubscribe"])
def test_a_title_in_a_replys_subject_or_quote_is_neither_obeyed_nor_offered(title, language):
    loaded = import_game(title=title, seats=[{"language": language}, {}])
    turn = last_mail("ada")
    cut = turn.subject[: turn.subject.index(loaded.game.title) + len(title)]
    for subject in (turn.subject, f"Re: {turn.subject}", f"[EXT] AW: {turn.subject}", f"Re: {cut}", cut):
        head = {"Subject": Header(subject, "utf-8", 998).encode()}
        parsed = parse_mail(turn.answer("", **head))
        assert (parsed.headers.non_reply_subject, parsed.uncertain_lines()) == ("", []), subject
    reply(turn, f"From: Splendor\nSent: Monday\nTo: Ada\nSubject: {turn.subject}\n\n{turn.text}", **head)
    assert (moves_of(loaded), [mail.kind for mail in mails("ada")]) == ([], ["turn", "refusal"])


@pytest.mark.parametrize("title", ["Undeliverable", "(abcd) user unknown"])
def test_a_title_does_not_turn_an_away_notice_into_a_bounce(title):
    import_game(title=title)
    turn = last_mail("ada")
    subject = Header(f"Automatic reply: {turn.subject}", "utf-8", 998).encode()
    assert parse_mail(turn.answer("I am away.", Subject=subject, Auto_Submitted="auto-replied")).report is None
    bounce = turn.answer("550 5.4.1 Access denied", Subject=subject, From="MAILER-DAEMON@example.org")
    assert parse_mail(bounce).report.kind == "soft"


def test_a_rematch_keeps_the_title_until_a_player_of_the_first_game_is_erased():
    first = import_game(title="Ada’s cup")
    finish("ada")
    reply(last_mail("ben", "result"), "rematch")
    reply(last_mail("ada", "invitation"), "accept")
    second = Game.objects.get(rematch_of=first.game)
    assert second.title == "Ada’s cup" and "Ada’s cup" in last_mail("ben", "turn").subject
    without_ada = import_game(title="Ada’s cup", seats=[{"email": "cleo@example.org"}, {}])
    Game.objects.filter(pk=second.pk).update(rematch=without_ada.game)
    other = import_game(title="Kept", seats=[{"email": "cleo@example.org"}, {}])
    erase_account(first.seats[0].player)
    assert set(Game.objects.exclude(pk=other.game.pk).values_list("title", flat=True)) == {""}
    assert reload(other).game.title == "Kept"


def test_the_title_of_a_game_that_never_began_is_erased_with_its_host():
    client_of(confirmed_player("ada")).post("/new/", {"title": "Ada’s cup", "open_seats": 1})
    erase_account(confirmed_player("ada"))
    assert Game.objects.get().title == ""
