"""The hand-written queries load and update the same rows as the ORM would."""

import pytest
from django.utils import timezone

from games.core import fast_queries
from games.core.loaded_game import load_game
from games.models import Game, Player, Seat
from tests.support.in_process import import_game

pytestmark = pytest.mark.django_db


def columns(row):
    return [(value := getattr(row, field.attname), type(value)) for field in row._meta.concrete_fields]


def test_a_loaded_game_holds_what_the_orm_would_load():
    game = import_game(played=4, seats=[{}, {"bot": "easy"}]).game.pk
    Player.objects.update(quiet_from="22:00", away_until=timezone.now())
    loaded = load_game(game)
    rows = [loaded.game, *loaded.seats, loaded.seats[0].player]
    assert list(map(columns, rows)) == list(
        map(columns, [Game.objects.get(), *Seat.objects.order_by("number"), Player.objects.get()])
    )
    assert loaded.seats[1].player is None
    assert [(row._state.adding, row._state.db, row.get_deferred_fields()) for row in rows] == [
        (False, "default", set())
    ] * 4


@pytest.mark.parametrize("value", ["text", 3, True, None, ["text"]])
def test_a_plain_value_in_a_json_column_is_stored_as_json(value):
    game = import_game().game
    fast_queries.update(Seat, {"game": game.pk}, dropped_plan=value)
    assert load_game(game.pk).seats[0].dropped_plan == Seat.objects.first().dropped_plan == value
    assert Seat.objects.filter(dropped_plan__isnull=True).exists() == (value is None)


def test_an_update_touches_only_the_rows_that_match():
    game, now = import_game().game, timezone.now()
    assert fast_queries.update(Game, {"id": game.pk, "clock_from": None}, points=[1]) == 0
    assert fast_queries.update(Game, {"id": game.pk, "due_at__lte": now}, points=[2]) == 0
    assert (
        fast_queries.update(Game, {"id": game.pk, "ended_at": None, "clock_from__lte": now}, points=[3], due_at=now)
        == 1
    )
    assert Game.objects.values_list("points", "due_at").get() == ([3], now)
