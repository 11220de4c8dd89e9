"""Resigning: the confirmation, and how the game goes on or ends."""

import pytest

from games.core.loaded_game import load_game
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply

pytestmark = pytest.mark.django_db
OPENING = "take white blue green"


def test_resigning_is_confirmed_first_and_a_game_of_three_goes_on():
    loaded = import_game(recorded(3))
    reply(last_mail("ben", "start"), "resign")
    reply(last_mail("ben", "start"), "confirm resign")
    assert moves_of(loaded) == []
    reply(last_mail("ben", "confirm"), "confirm resign")
    assert moves_of(loaded) == ["resign seat 1"]
    assert [mail.position for mail in mails("ada", "turn")] == [0, 1]
    reply(last_mail("ada"), OPENING)
    assert last_mail("cleo").kind == "turn"


def test_a_confirmation_is_void_once_the_player_has_played_on():
    loaded = import_game()
    reply(last_mail("ada"), "resign")
    question = last_mail("ada", "confirm")
    reply(question, OPENING)
    reply(question, "confirm resign")
    assert moves_of(loaded) == [OPENING]


def test_the_last_seat_left_wins():
    loaded = import_game()
    reply(last_mail("ada"), "resign")
    reply(last_mail("ada"), "resign")
    assert [seat.place for seat in load_game(loaded.game.pk).seats] == [2, 1]
    assert last_mail("ada").kind == last_mail("ben").kind == "result"
