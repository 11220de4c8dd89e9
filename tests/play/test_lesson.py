"""The lesson from its start to a real game, by page and by mail."""

import re
from dataclasses import replace

import pytest

from games.bots.lesson.script import STEPS
from games.core.loaded_game import load_game
from games.lobby import bot_games
from games.models import Game, Job, Player
from games.ops.audit import audit_game
from tests.support.in_process import import_game, last_mail, mails, reply, run_due_tasks
from tests.support.page_forms import forms_in
from tests.support.page_text import words
from tests.support.scenarios import confirmed_player, link_in, send_new_mail, suggestion_in
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


def lesson():
    return load_game(Game.objects.get(guided=True).pk)


def tap_suggestion(client, table):
    """Send the form of the lesson's panel."""
    panel = re.search(r'<section id="lesson".*?</section>', client.get(table).text, re.DOTALL)[0]
    return forms_in(panel, table)[0].send(client)


def send(client, table, move):
    return client.post(table, {"position": lesson().game.position, "move": move}, follow=True)


def test_a_visitor_taps_through_the_lesson_with_no_worker_and_goes_on_to_a_real_game(client):
    assert 'href="/learn/"' in client.get("/").text
    assert "Start the lesson" in client.get("/learn/").text
    assert not Game.objects.exists()
    table = client.post("/learn/").url
    for step in range(1, STEPS + 1):
        page = client.get(table).text
        assert f"Step {step} of {STEPS}" in page and "The seal of the deal" not in page
        tap_suggestion(client, table)
    loaded = lesson()
    assert (loaded.seats[0].place, loaded.game.rated, audit_game(loaded.game.pk)) == (1, False, [])
    assert not Job.objects.filter(kind=Job.Kind.MOVE).exists()
    assert tap_suggestion(client, table).url.startswith("/play/")
    real = Game.objects.get(guided=False)
    assert (real.running, real.hints, real.deal != loaded.game.deal) == (True, True, True)


def test_an_undo_brings_the_same_tip_back_but_cannot_reach_the_skipped_moves(client):
    table = client.post("/learn/").url
    assert "Step" not in words(send(client, table, "reserve deck 3"))
    assert "Step 1 of" in words(send(client, table, "undo"))
    for _step in range(5):
        tap_suggestion(client, table)
    page = words(send(client, table, "undo"))
    assert "Step 5 of" in page and "another game" not in page
    assert "You have no move to take back" in words(send(client, table, "undo"))


def test_a_hint_in_the_lesson_is_the_lessons_move(client):
    assert "A bot would play “take blue green red”" in words(send(client, client.post("/learn/").url, "hint"))


def test_a_spectator_sees_no_tip(client):
    client.post("/learn/")
    assert 'id="lesson"' not in client.get(f"/games/{lesson().game.pk}/").text


def test_a_player_is_led_back_to_a_lesson_that_they_have_begun():
    client = client_of(confirmed_player("ada"))
    table = client.post("/learn/").url
    assert f'href="{table}"' in client.get("/learn/").text


def test_lessons_count_against_the_limit_on_games_without_an_address(client, monkeypatch):
    monkeypatch.setattr(bot_games, "GUEST_GAME_LIMIT", replace(bot_games.GUEST_GAME_LIMIT, limit=1))
    client.post("/learn/")
    assert "Many games have been started" in client.post("/learn/", follow=True).text
    assert Player.objects.count() == Game.objects.count() == 1


@pytest.mark.parametrize(
    ("request_", "confirm", "language"),
    [("Could you teach me how to play?", "confirm", "en"), ("بازی رو یادم بده", "تأیید", "fa")],
)
def test_a_stranger_learns_by_mail_with_one_mail_a_turn(request_, confirm, language):
    send_new_mail(request_)
    assert (lesson().game.started_at, Player.objects.get().language) == (None, language)
    reply(last_mail("ada", "invitation"), confirm)
    for _step in range(STEPS):
        reply(turn := last_mail("ada", "turn"), suggestion_in(turn))
    sent = mails("ada")
    assert [mail.kind for mail in sent] == ["invitation", *["turn"] * STEPS, "result"]
    assert not any(re.search("[0-9a-f]{64}", mail.text) for mail in sent)  # no seal
    assert lesson().seats[0].place == 1
    reply(sent[-1], suggestion_in(sent[-1]))
    assert Game.objects.get(guided=False).running


def test_learn_in_a_reply_starts_the_lesson_at_once_and_in_the_lesson_shows_its_table():
    import_game()
    reply(last_mail("ada"), "learn")
    turn = last_mail("ada", "turn")
    assert "Step 1 of" in turn.words and "Guide sheet" not in turn.words
    reply(turn, "learn")
    assert "You are in the lesson already" in last_mail("ada").words
    assert lesson().game.running


@pytest.mark.parametrize("text", ["Hm, all those colours", "ok"])
def test_a_reply_with_no_move_gets_the_tip_again_and_a_yes_then_plays_it(text):
    import_game()
    reply(last_mail("ada"), "learn")
    reply(last_mail("ada", "turn"), text)
    question = last_mail("ada", "refusal")
    assert "Do you want this move?" in question.subject and "three tokens of different colours" in question.words
    reply(question, "yes")
    assert "Step 2 of" in last_mail("ada").words


def test_a_player_who_asks_to_be_taught_gets_the_guide_sheet_and_is_offered_the_lesson():
    import_game()
    reply(last_mail("ada"), "Could you teach me how to play?")
    guide = last_mail("ada")
    assert (guide.kind, suggestion_in(guide), Game.objects.count()) == ("help", "learn", 1)


def test_a_second_learn_brings_the_table_of_the_first_lesson():
    import_game()
    turn = last_mail("ada")
    reply(turn, "learn")
    reply(last_mail("ada", "turn"), "take blue green red")
    reply(turn, "learn")
    table = last_mail("ada", "board")
    assert (table.game, suggestion_in(table)) == (lesson().game.pk, "take white white")


def test_starting_afresh_ends_the_earlier_lesson_with_no_mail():
    client = client_of(confirmed_player("ada"))
    first, second = (client.post("/learn/").url for _time in range(2))
    run_due_tasks()
    running, ended = Game.objects.get(ended_at=None), Game.objects.exclude(ended_at=None).get()
    assert running.pk in second and ended.pk in first and audit_game(ended.pk) == []
    assert {mail.game for mail in mails("ada")} <= {running.pk}
    assert "The lesson is over" in client.get(first).text


def test_learn_at_a_table_leads_to_the_lessons_page(client):
    import_game()
    table = link_in(last_mail("ada"), "/play/")
    assert 'href="/learn/"' in client.get(table).text
    assert client.post(table, {"position": 0, "move": "learn"}).url == "/learn/"
    assert not Game.objects.filter(guided=True).exists()
