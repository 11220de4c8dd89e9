"""Hints: who may ask for one, and that the search runs outside any transaction."""

import pytest
from django.db import connection

from games import bots
from games.models import Remark
from tests.support.in_process import import_game, last_mail, moves_of, reply
from tests.support.scenarios import link_in

OPENING = "take white blue green"


@pytest.mark.django_db(transaction=True)
def test_a_hint_is_worked_out_in_no_transaction_by_mail_or_on_the_page(monkeypatch, client):
    import_game(hints=True)
    in_transaction, choose = [], bots.choose

    def watched(*args, **options):
        in_transaction.append(connection.in_atomic_block)
        return choose(*args, **options)

    monkeypatch.setattr(bots, "choose", watched)
    turn = last_mail("ada")
    reply(turn, "hint")
    assert "A bot would play" in last_mail("ada", "receipt").words
    assert "move=" in client.post(link_in(turn, "/play/"), {"position": 0, "move": "hint"}).url
    assert in_transaction == [False, False]


@pytest.mark.django_db
def test_a_hint_for_a_position_that_has_passed_is_not_given():
    loaded = import_game(hints=True)
    reply(last_mail("ben"), "plan take green red black")
    reply(last_mail("ada"), "take white blue green\nhint")
    assert len(moves_of(loaded)) == 2
    assert "The table has changed since you asked" in last_mail("ada", "refusal").words
    assert not Remark.objects.exists()


@pytest.mark.django_db
def test_a_hint_is_for_games_that_allow_it_and_the_table_sees_it():
    import_game()
    reply(last_mail("ada"), "hint")
    assert last_mail("ada").kind == "refusal"
    import_game(hints=True)
    reply(last_mail("ada"), "hint")
    assert "A bot would play" in last_mail("ada", "receipt").words
    reply(last_mail("ada"), OPENING)
    assert "Ada asked for a hint" in last_mail("ben").words
