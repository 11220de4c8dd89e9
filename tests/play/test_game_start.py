"""Creating and dealing a new game."""

import pytest

from games.core.player_identity import get_or_create_player
from games.engine import HOUSE
from games.play.game_start import new_game

pytestmark = pytest.mark.django_db


def test_each_new_game_has_a_deal_and_an_id_of_its_own():
    games = [new_game(HOUSE, [get_or_create_player("ada@example.org"), "easy"]).game for _ in range(3)]
    assert len({str(game.deal) for game in games}) == len({game.pk for game in games}) == 3
