"""Tests of writing, paging and finding the answer in the local mailbox."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client

from games.models import Game, IncomingMail, MailboxMail, Player
from games.web.mail import local_mailbox, mailbox_answers
from tests.support.cases import recorded
from tests.support.in_process import Mail, import_game, last_mail, mails, reply, run_due_tasks
from tests.support.page_forms import form_on

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser(settings):
    settings.LOCAL_MAILBOX = True
    return Client(headers={"Host": "localhost:8000"})


@pytest.fixture(autouse=True)
def workers(monkeypatch):
    """Run the due tasks whenever a view waits, and let ten waits be its timeout. `then` runs after them, once."""
    state = SimpleNamespace(seconds=0, then=None)

    def sleep(_seconds):
        run_due_tasks()
        then, state.then = state.then, None
        if then:
            then()
        state.seconds += mailbox_answers.TIMEOUT_SECONDS / 10

    monkeypatch.setattr(mailbox_answers, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: state.seconds))
    return state


def shown(response):
    row = MailboxMail.objects.get(pk=re.fullmatch(r"/mailbox/(\d+)/", response.url)[1])
    return Mail(row.address, row.raw)


def answer(browser, mail, text):
    number = MailboxMail.objects.get(raw=mail.raw).pk
    return browser.post(f"/mailbox/{number}/reply/", {"text": text})


def write(browser, **fields):
    return form_on(browser, "/mailbox/write/").filled(**{"sender": "zoe@example.net"} | fields).send(browser)


def test_a_game_is_started_by_a_fresh_mail_with_cc(browser):
    question = shown(write(browser, cc="Ben <ben@example.org>, cleo@example.org"))
    assert (question.to, question.subject) == ("zoe@example.net", "Confirm your new game of Splendor")
    assert shown(answer(browser, question, "confirm")).to == "zoe@example.net"
    answer(browser, last_mail("ben", "invitation"), "accept")
    turn = shown(answer(browser, last_mail("cleo", "invitation"), "accept"))
    first, _second, _third = Game.objects.get().seats.order_by("number")
    assert (turn.kind, turn.to) == ("turn", first.player.email)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"sender": "zoe"}, "is not a mail address"),
        ({"sender": ""}, "Fill this in"),
        ({"sender": "=?utf-8?q?a=0Ab?=@example.org"}, "cannot hold"),
        ({"sender": "play@splendor.example"}, "own address"),
        ({"cc": "ben@example.org, cleo"}, "“cleo” is not a mail address"),
        ({"to": "ben@example.org"}, "can go only to"),
        ({"to": "play+a\r\nBcc: b@splendor.example"}, "can go only to"),
        ({"to": "play+nonsense@splendor.example"}, "leads to no game"),
        ({"text": "hello there", "subject": "a\r\nb"}, "leads to no game"),
        ({"text": "x" * 10_001}, "longer than"),
    ],
)
def test_a_mail_that_cannot_be_sent_is_explained_and_stays_in_the_form(browser, fields, message):
    page = write(browser, **{"subject": "Kept"} | fields).text
    assert message in page and ("subject" in fields or 'value="Kept"' in page)
    assert not IncomingMail.objects.exists()


def test_an_ignored_mail_is_reported_and_no_other_mail_is_shown(browser):
    import_game()
    assert write(browser, sender="noreply@example.org").url == "/mailbox/write/"
    assert "The service ignored it" in browser.get("/mailbox/write/").text


@pytest.mark.parametrize(
    ("seats", "text", "kind", "to"),
    [
        ([{}, {}], "reserve 31", "turn", "ben"),
        ([{}, {"bot": "easy"}], "reserve 31", "turn", "ada"),
        ([{}, {}], "buy 90", "refusal", "ada"),
        ([{}, {}], "resign", "confirm", "ada"),
    ],
)
def test_the_answer_is_of_the_same_game_while_the_same_players_get_other_mail(browser, workers, seats, text, kind, to):
    loaded, workers.then = import_game(seats=seats), lambda: (import_game(), import_game(played=1))
    mail = shown(answer(browser, last_mail("ada"), text))
    assert (mail.game, mail.kind, mail.to) == (loaded.game.pk, kind, f"{to}@example.org")
    assert Game.objects.count() == 3


def test_a_reply_that_causes_no_mail_stays_on_the_mail_that_was_answered(browser, workers):
    import_game()
    Player.objects.filter(name="Ben").update(mail=Player.Mail.UNSUBSCRIBED)
    turn, workers.then = last_mail("ada"), import_game
    response = answer(browser, turn, "reserve 31")
    assert shown(response).raw == turn.raw and len(mails("ada", "turn")) == 2
    assert "No mail has come in answer" in browser.get(response.url).text


def test_the_last_move_leads_to_the_result_and_a_rematch_to_its_first_mail(browser):
    moves = recorded()["moves"]
    mover = import_game(played=len(moves) - 1).mover.player.email
    result = shown(answer(browser, last_mail(mover, "turn"), moves[-1]))
    assert (result.kind, result.to) == ("result", mover)
    assert shown(answer(browser, result, "rematch")).to == mover


def test_a_demo_shows_its_own_first_mail(browser, workers):
    workers.then = import_game
    assert shown(browser.post("/mailbox/demo/")).game == Game.objects.get(imported=False).pk


def test_every_old_mail_is_reached_by_paging_and_opens_beside_its_own_page(browser, monkeypatch):
    monkeypatch.setattr(local_mailbox, "MAILS_PER_PAGE", 2)
    for _ in range(2):
        import_game()
    reply(last_mail("ada"), "help")
    path, listed = "/mailbox/", []
    while path:
        page = browser.get(path).text
        listed += map(int, re.findall(r'<li><a href="/mailbox/(\d+)/"', page))
        path = next(iter(re.findall(r'rel="next" href="([^"#]+)', page)), None)
    assert listed == list(MailboxMail.objects.order_by("-pk").values_list("pk", flat=True))
    assert "Page 3 of 3" in browser.get(f"/mailbox/{listed[-1]}/").text
    assert [browser.get(f"/mailbox/?page={odd}").status_code for odd in ("0", "x", "9" * 5000)] == [200] * 3
