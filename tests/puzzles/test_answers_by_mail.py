"""Replies to the daily puzzle, and the streak."""

import json
import re
from datetime import timedelta
from html import unescape
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from django.utils import timezone

from games.accounts import email_change
from games.core.rate_limits import RateLimit
from games.core.thinking_time import Busy
from games.engine import Buy, spell
from games.mail.inbound import inbox
from games.mail.inbound.relayed import accept_relayed
from games.models import IncomingMail, MailedPuzzle, Outage, Player, PuzzleSubscription
from games.privacy.erasure import erase_account
from games.privacy.export import as_download, export_personal_data
from games.puzzles import stock, streaks
from games.puzzles.attempts import Verdict
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.page_text import press, words
from tests.support.puzzles import answer, included, move_judged, newest_puzzle, subscriber
from tests.support.restoring import go_back_to, make_backup
from tests.support.scenarios import link_in
from tests.support.sign_in import client_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def streak():
    return streaks.streak_of(Player.objects.get(confirmed=True), timezone.now())


def next_day(clock):
    clock.live(days=1, step=86400)


@pytest.fixture
def mail_puzzle(monkeypatch):
    """Return a function that makes the first included puzzle that passes a test the daily one, and mails it."""

    def mail(fits, **settings):
        puzzle = next(filter(fits, included()))
        monkeypatch.setattr(stock, "of_day", lambda day: puzzle)
        subscriber(**settings)
        return puzzle

    return mail


def buys_at_once(puzzle):
    return puzzle.turns == 1 and isinstance(puzzle.line[0], Buy) and Buy(puzzle.line[0].card) in puzzle.winning


def test_the_streak_grows_with_right_answers_and_ends_with_a_wrong_one_or_none(clock):
    subscriber()
    first = answer()
    assert "Right!" in first.subject and "Your streak: 1." in first.words
    next_day(clock)
    assert "Your streak: 1." in last_mail("ada").words
    assert "Your streak: 2." in answer().words
    next_day(clock)
    wrong = answer(Verdict.WRONG)
    assert "Wrong" in wrong.subject and "Your streak: 0. Your best: 2." in wrong.words
    assert f"The solution is “{newest_puzzle().line[0]}”" in wrong.words
    next_day(clock)
    answer()
    clock.live(days=2, hours=1, step=86400)
    assert streak() == (0, 2)


@pytest.mark.parametrize(("first", "second", "count"), [("right", "wrong", 1), ("wrong", "right", 0)])
def test_only_the_first_answer_counts(first, second, count):
    subscriber()
    answer(Verdict(first))
    assert f"Only your first answer to a puzzle counts. Your streak: {count}." in answer(Verdict(second)).words


def test_a_late_answer_is_judged_but_does_not_count_unless_the_site_was_down(clock):
    subscriber()
    subscriber("ben")
    clock.skip(hours=25)
    solution = str(newest_puzzle().line[0])
    reply(mails("ada", "puzzle")[0], solution)
    late = last_mail("ada", "puzzle-answer")
    assert "Right!" in late.subject and "does not count. Your streak: 0." in late.words
    Outage.objects.create(starts=timezone.now() - timedelta(hours=3), ends=timezone.now())
    reply(mails("ben", "puzzle")[0], solution)
    assert "Your streak: 1." in last_mail("ben", "puzzle-answer").words


def test_asking_for_the_solution_is_a_miss():
    subscriber()
    reply(last_mail("ada"), "solution")
    assert "The solution is" in last_mail("ada").words
    assert "Your streak: 0." in answer().words


def test_a_typo_an_illegal_move_or_chatter_costs_nothing_and_gives_nothing_away(mail_puzzle):
    puzzle = mail_puzzle(buys_at_once)
    for text in ("buy 99", "take gold", "Hmm, a hard one today", "undo", "I give up. Just kidding!"):
        reply(last_mail("ada"), text)
        assert last_mail("ada").kind == "puzzle-answer" and "The solution is" not in last_mail("ada").words
    reply(last_mail("ada"), f"buy {puzzle.line[0].card}?")
    assert "did not count" in last_mail("ada").words and not MailedPuzzle.objects.get().outcome
    reply(last_mail("ada"), "yes")
    assert "Your streak: 1." in last_mail("ada").words


def test_a_move_that_only_its_payment_or_return_spoils_may_be_sent_again(mail_puzzle):
    mail_puzzle(lambda puzzle: move_judged(puzzle, Verdict.NEARLY))
    nearly = answer(Verdict.NEARLY)
    assert "spoil" in nearly.words and "The solution is" not in nearly.words
    assert "Your streak: 1." in answer().words


@pytest.mark.parametrize("way", ["own words", "persian", "tap", "stripped address"])
def test_each_way_to_answer_counts(mail_puzzle, way):
    card = mail_puzzle(buys_at_once).line[0].card
    mail = last_mail("ada")
    if way == "tap":
        links = [urlsplit(unescape(link)) for link in re.findall(r'href="(mailto:[^"]+)"', mail.html)]
        link = next(link for link in links if parse_qs(link.query)["body"][0].startswith(f"buy {card}\r"))
        reply(mail, parse_qs(link.query)["body"][0].replace("\r", ""), To=unquote(link.path), In_Reply_To=None)
    elif way == "stripped address":
        inbox.accept(mail.answer(f"buy {card}", To="play@splendor.example"), way="test")
        run_due_tasks()
    else:
        reply(mail, f"Hi! I'll buy card {card}.\n\nAda" if way == "own words" else spell(Buy(card), "fa"))
    assert streak() == (1, 1)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_mail_shows_the_table_but_no_answer_and_none_of_our_lines_is_one(mail_puzzle, language):
    puzzle = mail_puzzle(buys_at_once, language=language)
    mail = last_mail("ada")
    assert len(mail.raw) < 60_000 and "You win with" not in mail.html + mail.text
    if language == "en":
        assert all(f"Card {card}:" in mail.text for card in puzzle.view.table if card)
    reply(mail, mail.text.replace("◆", ""))  # quoted without marks
    assert not MailedPuzzle.objects.get().outcome and PuzzleSubscription.objects.exists()


def test_a_persian_player_is_answered_in_persian_alone(mail_puzzle):
    mail_puzzle(buys_at_once, language="fa")
    for text in ("بخر ۹۹", "سلام", "تسلیم", "راه‌حل", "معما خاموش"):
        reply(last_mail("ada"), text)
    answer(Verdict.WRONG)
    for mail in mails("ada"):
        assert not re.findall(r"[A-Za-z]{3}", re.sub(r"http\S+|\[ref:\w+\]", "", mail.subject + mail.text))


def test_an_out_of_office_reply_is_no_answer():
    subscriber()
    reply(last_mail("ada"), str(move_judged(newest_puzzle(), Verdict.WRONG)), Auto_Submitted="auto-replied")
    assert len(mails("ada")) == 1 and not MailedPuzzle.objects.get().outcome


def test_a_robot_that_writes_on_gets_a_limited_number_of_answers(monkeypatch):
    monkeypatch.setattr("games.mail.inbound.puzzle_replies.ANSWER_LIMIT", RateLimit("test", 2, timedelta(days=1)))
    subscriber()
    for _ in range(5):
        reply(last_mail("ada"), "Thank you for writing.")
    assert len(mails("ada", "puzzle-answer")) == 3 and "last answer" in last_mail("ada").words
    answer()
    assert streak().current == 1


def test_a_wrong_answer_is_judged_while_the_solver_is_busy(monkeypatch):
    def busy(*args, player):
        raise Busy("Busy.")

    monkeypatch.setattr("games.puzzles.attempts.think", busy)
    subscriber()
    assert "Wrong" in answer(Verdict.WRONG).subject


def test_a_mail_that_bounced_does_not_break_the_streak(clock):
    subscriber()
    answer()
    next_day(clock)
    lost = last_mail("ada")
    report = (
        "From: MAILER-DAEMON@example.org\nSubject: Undelivered Mail\nMessage-ID: <report@example.org>\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        "Final-Recipient: rfc822; ada@example.org\nAction: failed\nStatus: 5.2.2\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {lost.message['Message-ID']}\n\n--b--\n"
    )
    inbox.accept(report.encode(), way="test", envelope_sender="")
    run_due_tasks()
    clock.live(days=1, hours=2, step=86400)
    assert "Your streak: 2." in answer().words


def test_settings_change_by_reply_only_from_the_players_own_address():
    subscriber()
    mail = last_mail("ada")
    reply(mail, "time zone Tehran", From="eve@example.net")
    assert Player.objects.get().time_zone == "UTC"
    reply(mail, "time zone Tehran\nlanguage Persian")
    assert Player.objects.values_list("time_zone", "language").get() == ("Asia/Tehran", "fa")


@pytest.mark.parametrize("signed_in", [False, True])
def test_the_first_move_on_the_page_counts_by_the_mails_link_or_when_signed_in(client, signed_in):
    ada = subscriber()
    client = client_of(ada) if signed_in else client
    page = client.get("/puzzles/" if signed_in else link_in(last_mail("ada"), "/puzzles/mailed/"))
    assert "counts for your streak" in words(page) and not MailedPuzzle.objects.get().outcome
    assert "Your streak: 1." in words(press(client, page, {"try": str(newest_puzzle().line[0])}, **{"try": ""}))
    assert "Only your first answer" in answer(Verdict.WRONG).words and streak().current == 1


def test_a_change_of_address_takes_the_puzzles_and_the_streak_along(client, clock):
    ada = subscriber()
    answer()
    next_day(clock)
    old = last_mail("ada")
    email_change.request_email_change(ada, "new@example.org", client="test")
    email_change.confirm_email_change(ada, email_change.pending_link(ada))
    with pytest.raises(inbox.Rejected):
        reply(old, "solution")
    assert client.get(link_in(old, "/puzzles/mailed/")).status_code == 404
    clock.live(days=1, hours=2, step=86400)
    assert "Your streak: 2." in answer(name="new").words


def test_my_data_has_the_answers_and_erasure_leaves_nothing(clock):
    ada = subscriber()
    move = str(newest_puzzle().line[0])
    reply(last_mail("ada"), move, From="ada@work.example")
    data = json.loads("".join(as_download(ada, export_personal_data(ada))))
    assert data["daily_puzzle"]["streak"] == 1 and data["daily_puzzle"]["puzzles"][0]["move"] == move
    assert erase_account(ada)
    next_day(clock)
    assert not (mails("ada") or MailedPuzzle.objects.exists() or PuzzleSubscription.objects.exists())
    assert [(bytes(raw), sender) for raw, sender in IncomingMail.objects.values_list("raw", "sender")] == [(b"", "")]


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("first_era_afterwards")
def test_a_restore_breaks_no_streak_and_sends_no_second_puzzle_that_day(clock):
    subscriber()
    answer()
    next_day(clock)
    backup = make_backup()
    answer()
    next_day(clock)
    lost = last_mail("ada", "puzzle")
    go_back_to(backup)
    assert len(mails("ada", "puzzle")) == 2
    reply(lost, "take white blue green")
    assert "leads to no puzzle" in last_mail("ada").words
    next_day(clock)
    assert "Your streak: 2." in answer().words


@pytest.mark.parametrize("text", ["I give up", "What's the answer?", "تسلیم"])
def test_giving_up_in_own_words_brings_the_solution(text):
    subscriber()
    reply(last_mail("ada", "puzzle"), text)
    assert "The solution is" in last_mail("ada").words
    assert MailedPuzzle.objects.get().outcome == MailedPuzzle.Outcome.SHOWN


@pytest.mark.parametrize("text", ["help", "Can I have a hint?", "How do I play?"])
def test_asking_for_help_costs_nothing_and_offers_the_lesson(text):
    subscriber()
    reply(last_mail("ada", "puzzle"), text)
    assert "How to answer" in last_mail("ada").subject and "Your streak: 0." in last_mail("ada").words
    assert MailedPuzzle.objects.get().outcome == ""
    reply(last_mail("ada"), "learn")
    assert "Step 1 of" in last_mail("ada", "turn").words


def test_a_vacation_can_be_taken_in_reply_to_a_puzzle(clock):
    subscriber()
    reply(last_mail("ada", "puzzle"), "vacation 3 days")
    next_day(clock)
    assert MailedPuzzle.objects.count() == 1


def test_a_puzzle_past_its_time_is_not_called_open(clock):
    subscriber()
    old = last_mail("ada", "puzzle")
    clock.live(days=2, step=86400)
    reply(old, "Hmm, tricky")
    assert "no longer counts" in last_mail("ada").words


def test_a_relayed_reply_that_is_too_large_is_answered():
    subscriber()
    mail = last_mail("ada", "puzzle")
    assert not accept_relayed(mail.answer("buy 1"), way="imap", recipient=mail.reply_to, too_large=True)
    run_due_tasks()
    assert "too large" in last_mail("ada", "puzzle-answer").words
