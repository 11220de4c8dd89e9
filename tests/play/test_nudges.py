"""Nudging the player whose turn it is."""

import pytest

from tests.support.in_process import import_game, last_mail, mails, reply

pytestmark = pytest.mark.django_db


def test_a_nudge_is_a_turn_mail_once_a_day(clock):
    import_game(seconds_per_move=None)
    for hours in (0, 23, 2):
        clock.skip(hours=hours)
        reply(last_mail("ben"), "nudge")
    assert len(mails("ada", "reminder")) == 2 and len(mails("ben", "refusal")) == 1
