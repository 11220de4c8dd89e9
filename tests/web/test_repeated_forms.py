"""Tests that a form which is sent twice acts once, and that the second response says what the first did."""

import copy
import re
import threading
from base64 import urlsafe_b64encode
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from cryptography.fernet import Fernet, InvalidToken
from django.db import OperationalError, connection
from django.test import Client
from django.utils.crypto import get_random_string

from games.accounts import sign_in_links, submitted_forms
from games.accounts.submitted_forms import FormRecord
from games.core import links
from games.jobs.cleanup import clean_up
from games.models import ApiKey, Game, Player, SubmittedForm
from games.web.lobby import new_game
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, moves_of, run_due_tasks
from tests.support.page_forms import Form, form_on
from tests.support.scenarios import confirmed_player, link_in, reload
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ada():
    return client_of(confirmed_player("ada"), enforce_csrf_checks=True)


def double_tap(client, form):
    """Send a form twice and return the page that follows. The first response is dropped, as a browser would."""
    cookies = copy.deepcopy(client.cookies)
    form.send(client)
    client.cookies = cookies
    return form.send(client, follow=True)


def command(loaded, seat, **fields):
    """Return a form of a seat's table, with a token that is new, as it is on each rendered page."""
    path, position = urlsplit(links.seat(loaded.seats[seat])).path, reload(loaded).game.position
    return Form(path, {"csrfmiddlewaretoken": get_random_string(64), "position": position, **fields})


def bot_game(client):
    return form_on(client, "/", "/new/bot/")


def sign_in_form(client):
    sign_in_links.request_sign_in_link("ada@example.org", client="test")
    run_due_tasks()
    return form_on(client, link_in(last_mail("ada"), "/sign-in/"))


def is_signed_in(client):
    return client.get("/my-games/").status_code == 200


def test_asking_for_an_undo_and_agreeing_to_it(client):
    loaded = import_game()
    command(loaded, 0, move="reserve 31").send(client)
    assert "asked" in double_tap(client, command(loaded, 0, move="undo")).text
    page = double_tap(client, command(loaded, 1, move="agree"))
    assert page.redirect_chain and 'role="alert"' not in page.text
    assert moves_of(loaded) == ["reserve 31", "undo to 0"]


def test_undo_against_a_bot_takes_back_one_move(client):
    loaded = import_game(seats=[{}, {"bot": "easy"}], played=4)
    page = double_tap(client, command(loaded, 0, move="undo"))
    assert page.redirect_chain and "nothing was taken back" not in page.text
    assert moves_of(loaded)[4:] == ["undo to 2"]


def test_a_nudge_a_hint_and_a_rematch_are_reported_and_not_refused(client):
    loaded, over = import_game(hints=True), import_game(played=len(recorded()["moves"]))
    assert "Ada will get a nudge" in double_tap(client, command(loaded, 1, move="nudge")).text
    assert "move=" in double_tap(client, command(loaded, 0, move="hint")).redirect_chain[0][0]
    assert "You have asked for a rematch" in double_tap(client, command(over, 0, move="rematch")).text
    run_due_tasks()
    assert (len(mails("ada", "reminder")), loaded.game.remarks.count(), Game.objects.count()) == (1, 1, 3)


@pytest.mark.parametrize("first_response_arrives", [False, True])
def test_signing_in_and_out(first_response_arrives):
    """On a slow network the second tap can come after the first response's cookies, while the next page loads."""
    client = Client(enforce_csrf_checks=True)

    def tap_twice(form):
        if not first_response_arrives:
            return double_tap(client, form)
        form.send(client)
        return form.send(client, follow=True)

    assert tap_twice(sign_in_form(client)).redirect_chain[0][0].startswith("/welcome/")
    assert is_signed_in(client)
    assert "no longer work" in tap_twice(form_on(client, "/settings/", do="revoke").filled(sure="on")).text
    assert is_signed_in(client)
    assert tap_twice(form_on(client, "/", "/sign-out/")).status_code == 200
    assert not is_signed_in(client)


def test_a_browser_that_never_got_the_answer_can_sign_in_until_its_link_expires(clock):
    client, other = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    form, cookies = sign_in_form(client), copy.deepcopy(client.cookies)
    others_form = form_on(other, form.path)
    form.send(client)
    clock.skip(minutes=5)
    client.cookies = copy.deepcopy(cookies)
    assert form.send(client).url.startswith("/welcome/") and is_signed_in(client)
    assert (others_form.send(other).status_code, is_signed_in(other)) == (410, False)
    clock.skip(minutes=26)
    client.cookies = cookies
    assert (form.send(client).status_code, is_signed_in(client)) == (410, False)


def test_a_used_link_says_who_is_signed_in_and_does_not_undo_signing_out():
    client = Client(enforce_csrf_checks=True)
    form = sign_in_form(client)
    form.send(client)
    assert "signed in as ada@example.org" in client.get(form.path).text
    form_on(client, "/", "/sign-out/").send(client)
    assert client.get(form.path).status_code == 410


def test_a_link_that_opens_in_two_tabs_before_there_is_a_cookie_is_not_spent_by_the_stale_tab():
    client = Client(enforce_csrf_checks=True)
    stale = sign_in_form(client)
    client.cookies.clear()
    fresh = form_on(client, stale.path)
    assert (stale.send(client).status_code, fresh.send(client).status_code, is_signed_in(client)) == (403, 302, True)


def test_a_late_reload_makes_no_second_key_but_a_new_page_does(ada, clock):
    form = form_on(ada, "/connections/", do="make key").filled(name="mine")
    form.send(ada)
    clock.skip(hours=1)
    assert "is made already" in form.send(ada, follow=True).text and ApiKey.objects.count() == 1
    form_on(ada, "/connections/", do="make key").filled(name="mine").send(ada)
    assert ApiKey.objects.count() == 2


def test_a_guest_gets_one_game_and_one_account():
    client = Client(enforce_csrf_checks=True)
    assert double_tap(client, bot_game(client)).redirect_chain[0][0].startswith("/play/")
    assert Game.objects.count() == Player.objects.count() == 1


@pytest.mark.parametrize("cookies", [{}, {"csrftoken": "a" * 32}])
def test_another_browser_is_not_signed_in_by_the_same_request(cookies):
    client, other = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    form = sign_in_form(client)
    form.send(client)
    other.cookies.load(cookies)
    assert (form.send(other).status_code, is_signed_in(other)) == (403, False)


def test_a_key_is_made_once_and_shown_to_nobody_else(ada):
    form = form_on(ada, "/connections/", do="make key").filled(name="mine")
    key = re.search(r"spl_[\w-]+", double_tap(ada, form).text)[0]
    assert ApiKey.objects.get().ending == key[-4:]
    row = SubmittedForm.objects.get()
    stored = f"{row.fingerprint} {row.browser} {bytes(row.response)}"
    assert not any(secret in stored for secret in (key, ada.cookies["csrftoken"].value, ada.cookies["sessionid"].value))
    for column in (row.fingerprint, row.browser):
        with pytest.raises(InvalidToken):
            Fernet(urlsafe_b64encode(bytes.fromhex(column))).decrypt(bytes(row.response))
    del ada.cookies["sessionid"]
    assert key not in form.send(ada, follow=True).text


def test_the_second_request_waits_for_the_first(ada, monkeypatch):
    form, first_is_running, second_waits = bot_game(ada), threading.Event(), threading.Event()
    play, response = new_game.play_a_bot, FormRecord.response

    def play_slowly(*arguments, **options):
        first_is_running.set()
        assert second_waits.wait(60)
        return play(*arguments, **options)

    def send():
        client = Client(enforce_csrf_checks=True)
        client.cookies = copy.deepcopy(ada.cookies)
        try:
            return form.send(client).url
        finally:
            connection.close()

    monkeypatch.setattr(new_game, "play_a_bot", play_slowly)
    monkeypatch.setattr(FormRecord, "response", lambda record: (response(record), second_waits.set())[0])
    with ThreadPoolExecutor() as threads:
        first = threads.submit(send)
        assert first_is_running.wait(60)
        assert threads.submit(send).result() == first.result()
    assert Game.objects.count() == 1


def test_the_form_of_a_new_page_acts_again_and_so_does_an_old_one_after_a_minute(ada, clock):
    bot_game(ada).send(ada)
    form = bot_game(ada)
    form.send(ada)
    clock.skip(seconds=59)
    form.send(ada)
    assert Game.objects.count() == 2
    clock.skip(seconds=2)
    form.send(ada)
    assert Game.objects.count() == 3


def test_a_form_acts_again_after_another_one(client):
    loaded = import_game()
    plan = command(loaded, 1, plan="reserve 31")
    for form in (plan, command(loaded, 1, move="cancel plan"), plan):
        form.send(client)
    assert reload(loaded).seats[1].plan == [["reserve 31"]]


def test_a_refused_form_works_once_the_reason_has_gone(client):
    loaded = import_game()
    nudge = command(loaded, 1, move="nudge")
    Player.objects.update(digest_at="08:00")
    assert "cannot be nudged" in nudge.send(client).text
    Player.objects.update(digest_at=None)
    assert "will get a nudge" in nudge.send(client, follow=True).text


def test_a_corrected_form_works(ada):
    form = form_on(ada, "/new/")
    assert "is not a mail address" in form.filled(friends="ben").send(ada).text
    assert form.filled(friends="ben@example.org").send(ada).status_code == 302


def test_a_form_works_again_after_an_error(ada, monkeypatch):
    form, ada.raise_request_exception = bot_game(ada), False
    with monkeypatch.context() as patch:
        patch.setattr(new_game, "redirect", lambda *target: 1 / 0)
        assert form.send(ada).status_code == 500
    assert form.send(ada).status_code == 302


def test_a_form_works_again_after_its_process_was_killed(ada, monkeypatch):
    form = bot_game(ada)
    monkeypatch.setattr(submitted_forms, "LEASE", timedelta(seconds=0.2))
    assert FormRecord(f"{form.path} {form.body}".encode(), "").claim()
    assert form.send(ada).status_code == 302
    assert SubmittedForm.objects.get().response


@pytest.mark.parametrize("statement", ["INSERT INTO", "UPDATE"])
def test_a_form_works_if_it_cannot_be_recorded(ada, statement):
    def fail(execute, sql, *arguments):
        if sql.startswith(f'{statement} "games_submittedform"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    form = bot_game(ada)
    with connection.execute_wrapper(fail):
        assert form.send(ada).status_code == 302
    assert not SubmittedForm.objects.exclude(response=None).exists()


def test_a_download_can_be_repeated(ada):
    form = form_on(ada, "/my-data/", do="download")
    assert all(b"ada@example.org" in form.send(ada).getvalue() for _ in range(2))


def test_other_posts_are_not_recorded(client):
    loaded = import_game()
    with_token = command(loaded, 1, plan="reserve 31")
    for form, headers in (
        (Form(with_token.path, {"position": 0, "plan": "reserve 31"}), {}),
        (with_token, {"Sec-Fetch-Site": "cross-site"}),
        (with_token._replace(path="/api/v1/games"), {}),
        (with_token._replace(path="/anymail/mailgun/inbound/"), {}),
    ):
        statements = []
        with connection.execute_wrapper(lambda run, sql, *rest, seen=statements: seen.append(sql) or run(sql, *rest)):
            form.send(client, headers=headers)
        assert not any("submittedform" in sql for sql in statements), form.path


def test_the_records_are_bounded_and_expire(monkeypatch, clock):
    monkeypatch.setattr(submitted_forms, "MAX_RESPONSES", 3)
    monkeypatch.setattr(submitted_forms, "MAX_RESPONSE_BYTES", 100)
    records = [FormRecord(b"%d" % number, f"browser {number}") for number in range(6)]
    for record, response in zip(records, [b"ok"] * 5 + [bytes(range(256))], strict=True):
        clock.skip(seconds=1)
        assert record.claim()
        record.remember(response)
    assert [record.response() for record in records] == [None, None, None, b"ok", b"ok", None]
    clock.skip(minutes=1)
    clean_up()
    assert not SubmittedForm.objects.exists()
