"""Tests of the operator's pages: the local mailbox, the admin and the metrics."""

import io
import re

import pytest
from django.core.management import call_command
from django.test import Client

from games.jobs.cleanup import clean_up
from games.mail.inbound import inbox, process
from games.models import (
    Club,
    Entrant,
    Game,
    IncomingMail,
    LogEntry,
    MailboxMail,
    Member,
    Move,
    OutgoingMail,
    Round,
    Tournament,
)
from games.tournaments import organising
from games.web.mail import mailbox_answers
from tests.support.cases import recorded
from tests.support.clubs import invite
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.tournaments import member, start_tournament

pytestmark = pytest.mark.django_db


@pytest.fixture
def local_client(settings, monkeypatch):
    settings.LOCAL_MAILBOX = True
    monkeypatch.setattr(mailbox_answers, "TIMEOUT_SECONDS", 0)
    return Client(headers={"Host": "localhost:8000"})


@pytest.fixture
def operator():
    """Return a client that has logged in to the admin, checking on the way that the link works only once."""
    printed, client = io.StringIO(), Client()
    call_command("admin", stdout=printed)
    link = printed.getvalue().strip()
    assert client.get(link).status_code == 200 and client.get("/admin/", follow=True).status_code == 403
    client.post(link)
    assert Client().post(link).status_code == 403
    return client


def test_a_demo_game_is_played_through_the_mailbox(local_client):
    local_client.post("/mailbox/demo/")
    run_due_tasks()
    turn = MailboxMail.objects.earliest("pk").pk
    assert "mailto:" not in local_client.get(f"/mailbox/{turn}/html/").text
    local_client.post(f"/mailbox/{turn}/reply/", {"text": "take red green blue"})
    run_due_tasks()
    assert (Move.objects.get().source, IncomingMail.objects.get().way) == ("mail", "mailbox")
    assert "Your turn: Splendor with Ada" in local_client.get("/mailbox/").text


@pytest.mark.parametrize(
    "remote_request",
    [
        {"HTTP_X_FORWARDED_FOR": "::1"},
        {"HTTP_FORWARDED": "for=x"},
        {"HTTP_HOST": "testserver"},
        {"REMOTE_ADDR": "192.0.2.1"},
    ],
)
def test_the_mailbox_is_for_this_machine_alone(local_client, remote_request):
    assert (local_client.get("/mailbox/").status_code, local_client.get("/mailbox/", **remote_request).status_code) == (
        200,
        404,
    )


def test_a_site_that_sends_mail_has_no_mailbox(local_client, settings):
    settings.LOCAL_MAILBOX = False
    assert local_client.get("/mailbox/").status_code == local_client.post("/mailbox/demo/").status_code == 404
    assert local_client.post("/mailbox/write/").status_code == 404


def test_the_admin_shows_what_became_of_each_mail_and_no_secret(operator):
    loaded, turn = import_game(), last_mail("ada")
    reply(last_mail("ben"), "plan reserve 17", Subject="plan reserve 17")
    reply(turn, "reserve deck 1")
    pages = ""
    for model in (IncomingMail, OutgoingMail, Game, type(loaded.seats[0].player)):
        home = f"/admin/games/{model._meta.model_name}/"
        for path in (home, *(f"{home}{pk}/change/" for pk in model.objects.values_list("pk", flat=True))):
            pages += operator.get(path).text
        assert operator.post(path, {"status": "finished"}).status_code == 403
    assert "played" in pages and "ada@example.org" in pages
    secrets = (turn.reply_to[5:25], "reserve 17", loaded.game.salt, loaded.seats[0].player.key, "decks")
    assert not any(secret in pages for secret in secrets)
    assert operator.get("/admin/games/game/?salt__startswith=a").status_code == 400
    assert operator.get("/admin/games/move/").status_code == 404


def test_the_operator_resends_a_mail_and_has_a_crashed_one_read_again(operator, monkeypatch):
    loaded = import_game()
    with monkeypatch.context() as patch:
        patch.setattr(process, "parse_mail", lambda *_: 1 / 0)
        reply(last_mail("ada"), "reserve 31")
    assert "crashed: ZeroDivisionError" in operator.get("/admin/games/incomingmail/?state__exact=crashed").text
    for model, action in ((OutgoingMail, "resend"), (IncomingMail, "read_again")):
        chosen = {"action": action, "_selected_action": model.objects.earliest("pk").pk}
        operator.post(f"/admin/games/{model._meta.model_name}/", chosen)
        run_due_tasks()
    assert (len(mails("ada", "turn")), moves_of(loaded)) == (2, ["reserve 31"])


def test_stored_bodies_are_deleted_after_30_days(clock):
    import_game(seconds_per_move=None)
    reply(last_mail("ada"), "reserve 31")
    for days, stored in ((29, True), (2, False)):
        clock.skip(days=days)
        clean_up()
        assert bool(IncomingMail.objects.get().raw) is stored


def test_metrics_need_their_token_and_count_what_waits(client, settings, clock):
    assert client.get("/metrics", follow=True).status_code == 404
    settings.METRICS_TOKEN = "a-long-enough-token"
    import_game()
    OutgoingMail.objects.update(state="waiting", due_at=OutgoingMail.objects.first().created_at)
    clock.skip(seconds=90)
    assert client.get("/metrics").status_code == 401
    text = client.get("/metrics", headers={"Authorization": "Bearer a-long-enough-token"}).text
    assert re.search(r'oldest_unsent_mail_seconds{channel="mail"} 90.0', text)


def test_the_operator_is_let_in_for_twelve_hours(clock, operator):
    assert operator.get("/admin/").status_code == 200
    clock.skip(hours=13)
    assert operator.get("/admin/", follow=True).status_code == 403


def test_a_mail_that_crashes_the_parser_on_arrival_is_still_stored(monkeypatch):
    for module in (inbox, process):
        monkeypatch.setattr(module, "parse_mail", lambda *_: 1 / 0)
    inbox.accept(b"From: ada@example.org\n\nnew\n", way="test")
    run_due_tasks()
    assert IncomingMail.objects.get().state == "crashed"


def test_the_operator_removes_a_title(operator):
    game = import_game(title="Something rude").game
    of_tournament = Game.objects.get(pairing__round__tournament=start_tournament(2))
    operator.post("/admin/games/game/", {"action": "clear_titles", "_selected_action": [game.pk, of_tournament.pk]})
    assert dict(Game.objects.values_list("pk", "title")) == {game.pk: "", of_tournament.pk: "Splendor"}


def test_the_admin_lists_a_games_module(operator):
    import_game(recorded(2, "house+cities"))
    assert '<td class="field-module">cities</td>' in operator.get("/admin/games/game/").text


def test_the_admin_lists_and_searches_clubs_and_tournaments_without_their_secrets(operator):
    tournament = start_tournament(3)
    invite(member(tournament, "olga"), "cleo")
    pages = ""
    for model in (Club, Member, Tournament, Entrant, Round, LogEntry):
        home, last = f"/admin/games/{model._meta.model_name}/", model.objects.latest("pk").pk
        assert f"{home}{last}/change/" in operator.get(home, {"q": "Office"}).text
        pages += operator.get(home).text + operator.get(f"{home}{last}/change/").text
        assert operator.post(f"{home}{last}/change/", {"state": "finished"}).status_code == 403
    assert "cleo@example.org" in pages and f"/tournaments/{tournament}/" in pages
    assert Club.objects.get().join_code not in pages
    assert operator.get("/admin/games/member/?club__join_code__startswith=a").status_code == 400


def test_the_operator_appoints_an_organiser_removes_words_and_ends_a_tournament(operator):
    tournament = start_tournament(2)
    organising.extend_round(member(tournament, "olga"), tournament, 1, 3600, "Something rude")
    for model, action, chosen in [
        ("member", "make_organisers", member(tournament, "P00").pk),
        ("logentry", "remove_reasons", LogEntry.objects.latest("pk").pk),
        ("club", "remove_names", Club.objects.get().pk),
        ("tournament", "remove_names", tournament),
        *[("tournament", "end", tournament)] * 2,
    ]:
        operator.post(f"/admin/games/{model}/", {"action": action, "_selected_action": chosen})
    run_due_tasks()
    ended = Tournament.objects.get()
    assert member(tournament, "P00").organiser and not LogEntry.objects.exclude(reason="").exists()
    assert (ended.name, ended.club.name, Game.objects.get().title) == ("Splendor", "Splendor", "Splendor")
    assert (ended.state, ended.log.filter(kind="ended").count()) == ("finished", 1)
