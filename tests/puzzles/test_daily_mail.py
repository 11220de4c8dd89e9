"""Asking for the daily puzzle, when it comes, and how it stops."""

from datetime import time, timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from games.jobs.cleanup import clean_up
from games.mail.inbound.inbox import Rejected
from games.mail.send import budget
from games.models import Game, OutgoingMail, Player, PuzzleSubscription
from games.puzzles import subscriptions
from tests.support.in_process import import_game, last_mail, mails, reply, run_due_tasks
from tests.support.page_forms import form_on
from tests.support.page_text import press, words
from tests.support.puzzles import answer, subscriber
from tests.support.scenarios import confirmed_player, link_in, send_new_mail
from tests.support.sign_in import client_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
DAILY = "/puzzles/daily/"


def kinds_to(name):
    return [mail.kind for mail in mails(name)]


def ask_on_page(client, address):
    page = form_on(client, DAILY).filled(email=address).send(client, follow=True)
    run_due_tasks()
    return page


def test_a_stranger_gets_puzzles_only_after_confirming_by_the_link(client, clock):
    ask_on_page(client, "Ada@example.org")
    link = link_in(last_mail("ada"), "/puzzles/")
    form = form_on(client, link)
    clock.live(hours=30, step=6 * 3600)
    assert kinds_to("ada") == ["puzzle-confirm"]
    done = form.filled(time_zone="Asia/Tehran").send(client)
    run_due_tasks()
    assert "each day at 08:00 (time zone: Asia/Tehran)" in words(done)
    assert kinds_to("ada") == ["puzzle-confirm", "puzzle"]
    assert client.get(link).status_code == 410
    assert client.get("/settings/").status_code == 302  # the link signs nobody in
    assert not Game.objects.exists()


def test_an_address_that_never_confirms_is_asked_three_times_a_day_at_most_and_then_forgotten(clock):
    statuses = [ask_on_page(Client(), "ada@example.org").status_code for _ in range(4)]
    assert (statuses, len(mails("ada"))) == ([200, 200, 200, 429], 3)
    clock.skip(days=4)
    clean_up()
    assert not Player.objects.exists()


def test_the_page_does_not_tell_that_an_address_refuses_mail():
    Player.objects.create(email="ada@example.org", confirmed=True, mail=Player.Mail.COMPLAINED)
    assert words(ask_on_page(Client(), "ada@example.org")) == words(ask_on_page(Client(), "ben@example.org"))
    assert (kinds_to("ada"), kinds_to("ben")) == ([], ["puzzle-confirm"])


@pytest.mark.parametrize(("word", "yes", "language"), [("Puzzles", "Yes please", "en"), ("معما", "بله", "fa")])
def test_a_first_mail_asks_for_it_in_either_language_and_a_reply_confirms(word, yes, language):
    send_new_mail(word)
    reply(last_mail("ada", "puzzle-confirm"), yes)
    assert sorted(kinds_to("ada")) == ["puzzle", "puzzle-answer", "puzzle-confirm"]
    assert last_mail("ada", "puzzle").message["Content-Language"] == language


def test_a_first_mail_in_a_known_players_name_subscribes_nobody_and_neither_does_a_no():
    confirmed_player("ada")
    send_new_mail("puzzles on")
    reply(last_mail("ada", "puzzle-confirm"), "no")
    reply(last_mail("ada", "puzzle-confirm"), "buy 17")
    assert not PuzzleSubscription.objects.exists()
    with pytest.raises(Rejected, match='write "puzzles"'):
        send_new_mail("What is this?")


def test_a_reply_to_a_games_mail_switches_it_on_and_off_but_not_from_another_address():
    import_game()
    turn = last_mail("ada", "turn")
    reply(turn, "puzzles on", From="eve@example.net")
    assert not mails("ada", "puzzle")
    reply(turn, "puzzles on")
    assert "Today's is on its way" in last_mail("ada", "receipt").words
    reply(turn, "puzzles off")
    assert not PuzzleSubscription.objects.exists()
    reply(turn, "puzzles on")
    assert "You have had today's" in last_mail("ada", "receipt").words
    assert len(mails("ada", "puzzle")) == 1


def test_a_player_who_is_signed_in_switches_it_with_one_tap():
    client = client_of(confirmed_player("ada"))
    page = press(client, client.get(DAILY), do="start")
    run_due_tasks()
    assert kinds_to("ada") == ["puzzle"]
    press(client, page, do="stop")
    assert not PuzzleSubscription.objects.exists()


def test_it_comes_once_a_day_at_eight_in_the_players_own_zone_whoever_runs_the_task(clock):
    ada = subscriber(time_zone="Asia/Tokyo")  # at 21:00 there
    clock.live(hours=10)
    assert len(mails("ada")) == 1
    clock.skip(hours=1)
    for _worker in range(2):
        subscriptions.mail_if_due(ada.pk)
    PuzzleSubscription.objects.update(due_at=timezone.now())
    run_due_tasks()
    assert [mail.subject[25:34] for mail in mails("ada")] == ["Mon 4 Jan", "Tue 5 Jan"]
    clock.skip(days=5)  # the site was down
    run_due_tasks()
    assert len(mails("ada")) == 3


def test_a_new_time_zone_moves_the_next_mail(clock):
    subscriber()
    reply(last_mail("ada"), "time zone Los Angeles")  # it is 04:00 there
    clock.live(hours=27)
    assert len(mails("ada", "puzzle")) == 1
    clock.live(hours=1)
    assert len(mails("ada", "puzzle")) == 2


def test_it_waits_for_quiet_hours_and_skips_a_vacation(clock):
    subscriber(quiet_from=time(22), quiet_until=time(10))
    clock.live(hours=21)
    assert len(mails("ada")) == 1
    clock.live(hours=1)
    assert len(mails("ada")) == 2
    Player.objects.update(away_until=timezone.now() + timedelta(days=2, hours=12))
    clock.live(days=2, step=6 * 3600)
    assert len(mails("ada")) == 2
    clock.live(days=1, step=6 * 3600)
    assert len(mails("ada")) == 3


def test_game_mail_comes_first_and_a_puzzle_that_was_held_past_its_day_is_dropped(settings, clock):
    settings.DAILY_MAIL_BUDGET = 8
    for _ in range(4):
        with budget.spend(budget.Priority.TURN):
            pass
    subscriber("cleo")
    import_game()
    assert (kinds_to("cleo"), kinds_to("ada"), kinds_to("ben")) == ([], ["turn"], ["start"])
    clock.live(hours=27)
    assert [mail.subject[25:34] for mail in mails("cleo")] == ["Tue 5 Jan"]
    assert OutgoingMail.objects.filter(kind="puzzle", state="dropped").count() == 1


def test_one_click_stops_the_puzzles_and_no_other_mail(clock):
    subscriber()
    mail, provider = last_mail("ada"), Client(enforce_csrf_checks=True)
    link = urlsplit(mail.message["List-Unsubscribe"].strip("<> ")).path
    assert link in mail.text and mail.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert provider.get(link).status_code == 200 and PuzzleSubscription.objects.exists()
    assert "has stopped" in words(provider.post(link, {"List-Unsubscribe": "One-Click"}))
    clock.live(days=2, step=86400)
    assert len(mails("ada")) == 1 and Player.objects.get().reachable


@pytest.mark.parametrize("text", ["stop", "Please unsubscribe me.", "puzzles off", "معما خاموش"])
def test_a_reply_stops_the_puzzles_and_no_other_mail(text):
    subscriber()
    reply(last_mail("ada"), text)
    assert "your other mail is unchanged" in last_mail("ada").words
    assert not PuzzleSubscription.objects.exists() and Player.objects.get().reachable


def test_a_new_mail_stops_them_too():
    subscriber()
    send_new_mail("puzzles off")
    send_new_mail("stop puzzles")
    assert kinds_to("ada") == ["puzzle", "puzzle-answer"] and not PuzzleSubscription.objects.exists()


@pytest.mark.parametrize("why", [Player.Mail.BOUNCED, Player.Mail.COMPLAINED, Player.Mail.UNSUBSCRIBED])
def test_none_goes_to_an_address_whose_mail_is_stopped(why, clock):
    subscriber()
    Player.objects.update(mail=why)
    clock.live(days=2, step=86400)
    assert len(mails("ada")) == 1


def test_it_stops_with_word_after_a_long_silence_and_a_reply_brings_it_back(clock, monkeypatch):
    monkeypatch.setattr(subscriptions, "MAX_UNANSWERED", 3)
    subscriber()
    clock.live(days=1, step=86400)
    answer()
    clock.live(days=6, step=86400)
    assert kinds_to("ada")[3:] == ["puzzle", "puzzle", "puzzle", "puzzles-stopped"]
    reply(last_mail("ada"), "yes")
    clock.live(days=1, step=86400)
    assert len(mails("ada", "puzzle")) == 7
