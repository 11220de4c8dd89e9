"""An erasure closes the account at once, and is finished in short transactions, whatever interrupts it."""

from contextlib import suppress
from itertools import count

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.core.declined import Declined
from games.jobs.sweep import due_work
from games.mail.inbound import inbox
from games.models import Erasure, Game, IncomingMail, Player
from games.privacy import erasure
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in, send_new_mail
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db
ERASE = {"do": "erase", "sure": "on"}


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def every_account_with_two_games_is_large(monkeypatch):
    monkeypatch.setattr(erasure, "MAX_GAMES_TO_WAIT_FOR", 1)


def zenobia_with_games(games):
    for _ in range(games):
        import_game(seats=[{"name": "Zenobia", "email": "zenobia@example.org"}, {}])
        reply(last_mail("zenobia", "turn"), "say Marmalade\n\nreserve 31")
        reply(last_mail("ben", "turn"), "say ok\n\ntake red red\n\n> Zenobia: Marmalade")
    return Player.objects.get(name="Zenobia")


def traces():
    rows = [row for model in apps.get_models() for row in model.objects.values_list()]
    stored = repr([bytes(value) if isinstance(value, memoryview) else value for row in rows for value in row]).lower()
    return [word for word in ("zenobia", "marmalade") if word in stored]


def test_the_page_says_erased_only_when_it_is():
    page = client_of(zenobia_with_games(1)).post("/my-data/", ERASE, follow=True).text
    assert "Your account is erased." in page and not traces()
    page = client_of(zenobia_with_games(2)).post("/my-data/", ERASE, follow=True).text
    assert "Your account is erased." not in page and "Your account is closed" in page and traces()
    run_due_tasks()
    assert not traces() and not Game.objects.filter(status="running").exists()


def test_links_mail_name_and_chat_end_before_any_worker_has_run(client):
    zenobia = zenobia_with_games(2)
    turn, other_browser, mail_count = last_mail("zenobia", "turn"), client_of(zenobia), len(mails("zenobia"))
    waiting = inbox.accept(turn.answer("take white blue green"), way="test", recipient=turn.reply_to)
    assert not erasure.erase_account(zenobia)
    assert client.get(link_in(turn, "/play/")).status_code == 404
    assert other_browser.get("/my-games/").status_code == 302
    with pytest.raises(inbox.Rejected):
        reply(turn, "board")
    page = client.get(link_in(last_mail("ben", "turn"), "/play/"), follow=True).text
    assert "Former player" in page and "Zenobia" not in page and "Marmalade" not in page
    assert IncomingMail.objects.get(pk=waiting.pk).outcome == "ignored: the account was erased"
    assert len(mails("zenobia")) == mail_count


def test_a_second_click_changes_nothing():
    zenobia = zenobia_with_games(2)
    same = Player.objects.get(pk=zenobia.pk)
    erasure.erase_account(zenobia)
    with pytest.raises(Declined):
        erasure.erase_account(same)
    run_due_tasks()
    assert len(mails("ben", "result")) == 2


def test_a_kill_before_any_statement_leaves_an_erasure_that_finishes_by_itself(clock):
    pk = erasure.begin_erasure(zenobia_with_games(2)).pk
    for fatal in count(1, 3):
        statements = count(1)

        def kill(execute, sql, *args, fatal=fatal, statements=statements):
            if "SAVEPOINT" not in sql and next(statements) == fatal:
                raise Killed
            return execute(sql, *args)

        with transaction.atomic():
            with suppress(Killed), connection.execute_wrapper(kill):
                erasure.finish_erasure(pk)
            survived = not Erasure.objects.exists()
            run_due_tasks()
            clock.skip(minutes=1)
            run_due_tasks()
            assert (traces(), Erasure.objects.count(), len(mails("ben", "result"))) == ([], 0, 2), fatal
            later_moves = [game.moves.filter(position__gte=2) for game in Game.objects.all()]
            assert {tuple(each.values_list("text", flat=True)) for each in later_moves} == {("resign seat 0",)}
            transaction.set_rollback(True)
        if survived:
            break
    assert fatal > 30


def test_the_first_transaction_has_as_many_statements_for_any_number_of_games():
    counts = []
    for games in (2, 5):
        zenobia = zenobia_with_games(games)
        with CaptureQueriesContext(connection) as queries:
            erasure.erase_account(zenobia)
        counts.append(len(queries))
        run_due_tasks()
    assert counts[0] == counts[1]


def test_a_new_account_at_the_freed_address_loses_nothing_to_the_old_erasure(client):
    pk = erasure.begin_erasure(zenobia_with_games(2)).pk
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("games.jobs.sweep.due_work", lambda now: [w for w in due_work(now) if w[0] != "finish_erasure"])
        loaded = import_game(seats=[{"name": "Zed", "email": "zenobia@example.org"}, {"email": "cleo@example.org"}])
    turn = last_mail("zenobia", "turn")
    inbox.accept(turn.answer("take red red"), way="test", recipient=turn.reply_to)
    erasure.finish_erasure(pk)
    run_due_tasks()
    assert moves_of(loaded) == ["take red red"]
    assert [mail.game for mail in mails("zenobia")] == [loaded.game.pk]
    assert IncomingMail.objects.filter(sender="zenobia@example.org").count() == 1


def test_the_mail_of_a_game_that_had_not_begun_is_erased_too():
    confirmed_player("zenobia")
    send_new_mail("new game", cc="zenobia@example.org, cleo@example.org")
    reply(last_mail("ada"), "yes")
    reply(last_mail("zenobia"), "yes")
    assert "Zenobia" in last_mail("ada").words
    erasure.erase_account(Player.objects.get(name="Zenobia"))
    run_due_tasks()
    assert not traces()
