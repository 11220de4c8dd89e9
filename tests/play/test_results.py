"""The listeners that are called when a game finishes."""

import pytest

from games.play.results import GAME_FINISHED_LISTENERS
from tests.support.scenarios import confirmed_player, rated_game


@pytest.mark.django_db
def test_a_listener_hears_once_of_a_finished_game_with_its_places():
    heard = []
    GAME_FINISHED_LISTENERS.append(lambda loaded: heard.append([seat.place for seat in loaded.seats]))
    try:
        rated_game(confirmed_player("ada"), confirmed_player("ben"))
    finally:
        GAME_FINISHED_LISTENERS.pop()
    assert heard == [[2, 1]]
