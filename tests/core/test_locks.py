"""Two transactions that each change a player and their games take their locks in one order, so neither deadlocks."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import time

import pytest
from django.db import connection

from games.accounts.preferences import save_preferences
from games.accounts.recovery import revoke_links
from games.mail.inbound import inbox, process
from games.models import IncomingMail, Player
from games.play import moves
from games.privacy.erasure import erase_account
from tests.support.in_process import import_game, mails, moves_of
from tests.support.service import eventually

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL has row locks"),
]
OPENING = "take white blue green"


def in_own_connection(function, *args):
    try:
        return function(*args)
    finally:
        connection.close()


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
        return cursor.fetchone()


def process_reply_during(other_transaction, turn, text, monkeypatch):
    """Process a reply, and start `other_transaction` once its move is played and it holds its game's lock."""
    moved, resume, play_move = threading.Event(), threading.Event(), moves.play_move

    def play_and_pause(*args):
        play_move(*args)
        if not moved.is_set():
            moved.set()
            assert resume.wait(60)

    monkeypatch.setattr(moves, "play_move", play_and_pause)
    mail = inbox.accept(turn.answer(text), way="test", recipient=turn.reply_to)
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(in_own_connection, process.process_waiting_mail, mail.seat_id)
        assert moved.wait(60)
        second = pool.submit(in_own_connection, other_transaction)
        try:
            eventually(lambda: second.done() or someone_waits_for_a_lock())
        finally:
            resume.set()
        first.result()
        second.result()


def save_settings(player):
    save_preferences(player, quiet_from=time(1), quiet_until=time(2))


@pytest.mark.parametrize(
    ("line", "change_account"),
    [
        ("vacation 5 days", save_settings),
        ("language فارسی", save_settings),
        ("back", save_settings),
        ("vacation 5 days", revoke_links),
        ("receipts on", erase_account),
    ],
)
def test_a_move_with_an_account_command_does_not_deadlock_with_the_settings_page(line, change_account, monkeypatch):
    loaded, ada = import_game(), Player.objects.get(name="Ada")
    process_reply_during(lambda: change_account(ada), mails("ada", "turn")[0], f"{OPENING}\n{line}", monkeypatch)
    assert moves_of(loaded)[0] == OPENING
    assert IncomingMail.objects.get().outcome == "played, answered"


def test_rivals_who_move_in_different_games_and_both_go_on_vacation_do_not_deadlock(monkeypatch):
    games = [import_game(), import_game(seats=[{"email": "ben@example.org"}, {"email": "ada@example.org"}])]
    text, turn = f"{OPENING}\nvacation 5 days", mails("ben", "turn")[0]
    bens = inbox.accept(turn.answer(text), way="test", recipient=turn.reply_to)
    process_reply_during(lambda: process.process_waiting_mail(bens.seat_id), mails("ada", "turn")[0], text, monkeypatch)
    assert [moves_of(loaded) for loaded in games] == [[OPENING], [OPENING]]
    assert Player.objects.filter(away_until__isnull=False).count() == 2
