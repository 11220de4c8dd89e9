"""Tests that a change of settings works alike by mail and on the page, and never brings a deadline forward."""

from datetime import UTC, datetime, timedelta

import pytest

from games.accounts.preferences import save_preferences
from games.models import Game, Player
from tests.support.in_process import import_game, last_mail, moves_of, reply
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db
WEDNESDAY_NOON, FRIDAY_NOON = (datetime(2027, 1, day, 12, tzinfo=UTC) for day in (6, 8))


def one_day_game():
    """Start a game with one day a move and weekends not counted.

    Ada's weekend is Saturday and Sunday in English, and Thursday and Friday in Persian.
    """
    return import_game(seconds_per_move=86400, skip_weekends=True, on_timeout="forfeit")


def deadline():
    return Game.objects.get().deadline


def persian_by_mail():
    reply(last_mail("ada"), "language فارسی")


def persian_on_the_page():
    client_of(Player.objects.get(name="Ada")).post("/language/", {"language": "fa"})


def assert_forfeits_at(when, loaded, clock):
    clock.live(seconds=(when - datetime.now(UTC)).total_seconds() - 60)
    assert moves_of(loaded) == []
    clock.live(minutes=2)
    assert moves_of(loaded) == ["forfeit seat 0"]


@pytest.mark.parametrize("change", [persian_by_mail, persian_on_the_page])
def test_a_new_weekend_that_falls_in_the_turn_moves_the_deadline_later(change, clock):
    clock.set(WEDNESDAY_NOON)
    loaded = one_day_game()
    assert deadline() == WEDNESDAY_NOON + timedelta(days=1)
    change()
    assert deadline() == WEDNESDAY_NOON + timedelta(days=3)
    assert_forfeits_at(deadline(), loaded, clock)


@pytest.mark.parametrize("hours_later", [0, 48])
@pytest.mark.parametrize("change", [persian_by_mail, persian_on_the_page])
def test_a_new_weekend_never_brings_forward_the_announced_deadline(change, hours_later, clock):
    clock.set(FRIDAY_NOON)
    loaded, monday_noon = one_day_game(), FRIDAY_NOON + timedelta(days=3)
    assert "Move by Mon 11 Jan, 12:00" in last_mail("ada").words
    clock.live(hours=hours_later)
    change()
    assert deadline() == monday_noon
    assert_forfeits_at(monday_noon, loaded, clock)


def test_the_answer_to_a_change_by_mail_shows_the_new_deadline(clock):
    clock.set(WEDNESDAY_NOON)
    one_day_game()
    persian_by_mail()
    assert "شنبه ۱۹ دی" in last_mail("ada", "receipt").words  # Saturday 9 January


def test_a_vacation_adds_to_a_preserved_deadline(clock):
    clock.set(FRIDAY_NOON)
    one_day_game()
    clock.live(hours=48)
    persian_by_mail()
    reply(last_mail("ada"), "vacation 2 days")
    assert deadline() == FRIDAY_NOON + timedelta(days=5)


def test_the_extra_time_of_a_preserved_deadline_ends_with_the_turn(clock):
    clock.set(FRIDAY_NOON)
    one_day_game()
    persian_by_mail()
    reply(last_mail("ada"), "take white blue green")
    assert deadline() == FRIDAY_NOON + timedelta(days=3)  # Ben's own day, around his English weekend


def test_switching_weekends_back_and_forth_cannot_stall_a_game(clock):
    clock.set(WEDNESDAY_NOON)
    one_day_game()
    for weekend in ["34", "56", "01", "23", "45", "60", "12"] * 6:
        save_preferences(Player.objects.get(name="Ada"), weekend=weekend)
    assert deadline() <= WEDNESDAY_NOON + timedelta(days=1, hours=49) + timedelta(
        days=2
    )  # the move, the cap, a weekend
