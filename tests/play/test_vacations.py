"""Vacations: paused clocks, the yearly allowance, and the stand-in."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.loaded_game import load_game
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply

pytestmark = pytest.mark.django_db
DAY = 86400


def reload(loaded):
    return load_game(loaded.game.pk)


def test_a_vacation_pauses_the_clock_and_the_table_is_told(clock):
    loaded = import_game()
    clock.live(days=1, step=DAY)
    reply(last_mail("ada"), "vacation 10 days")
    assert reload(loaded).game.deadline == timezone.now() + timedelta(days=12)
    assert "Ada is away until" in last_mail("ben", "away").words
    clock.live(days=5, step=DAY)
    reply(last_mail("ada"), "back")
    assert reload(loaded).game.deadline == timezone.now() + timedelta(days=2)
    assert not mails("ada", "reminder")


def test_paused_days_come_from_a_yearly_allowance(clock):
    import_game(seconds_per_move=None)
    reply(last_mail("ben"), "vacation 25 days")
    clock.skip(days=26)
    reply(last_mail("ben"), "vacation 1 week")
    assert "5 days of paused clocks left" in last_mail("ben", "refusal").words
    reply(last_mail("ben"), "vacation 1 week stand-in")
    assert last_mail("ben").kind == "receipt"


def test_the_stand_in_plays_a_vacation_but_only_while_someone_is_there(clock):
    loaded = import_game()
    reply(last_mail("ada"), "vacation 20 days with stand-in")
    assert reload(loaded).sources == ("stand-in",)
    reply(last_mail("ben"), "vacation 10 days stand-in")
    clock.live(days=9, step=DAY)
    assert len(moves_of(loaded)) == 1 and reload(loaded).seats[0].timeouts == 0
