"""Tests of parsing a vacation's length or last day, in English and Persian."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.commands.command_table import SYNTAX
from games.commands.vacation_dates import read_vacation
from games.core.declined import Declined
from games.text import use_language

NOW, TEHRAN = datetime(2026, 12, 25, 12, tzinfo=UTC), ZoneInfo("Asia/Tehran")


@pytest.mark.parametrize(
    "text",
    [
        "until 5 Jan", "till January 5th", "until the 5th of January, 2027", "until 2027-01-05", "until Tue 5 Jan",
        "تا ۱۵ دی", "تا ١٥ دي ماه ۱۴۰۵", "تا ۱۴۰۵/۱۰/۱۵", "تا ۵ ژانویه", "until 15 دی", "تا سه‌شنبه ۱۵ دی",
    ],
)  # fmt: skip
def test_a_date_means_the_end_of_that_day_where_the_player_lives(text):
    assert f"{read_vacation(text, NOW, TEHRAN).until.astimezone(TEHRAN):%F %R}" == "2027-01-05 23:59"


@pytest.mark.parametrize(
    ("text", "days", "stand_in"),
    [("10 days", 10, False), ("for a week, stand-in", 7, True), ("۱۰ روز با جانشین", 10, True), ("دو هفته", 14, False)],
)
def test_a_length_counts_from_now(text, days, stand_in):
    assert read_vacation(text, NOW, TEHRAN) == (NOW + timedelta(days), stand_in)


def test_an_unambiguous_numeric_date_is_accepted():
    assert read_vacation("until 25/1", NOW, UTC).until.date() == date(2027, 1, 25)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_an_ambiguous_date_is_refused_with_an_unambiguous_command_for_each_reading(language):
    with use_language(language):
        with pytest.raises(Declined) as declined:
            read_vacation("until 2/1/2027", NOW, UTC)
        meant = [read_vacation(SYNTAX.match(offer).argument, NOW, UTC).until.date() for offer in declined.value.offers]
    assert meant == [date(2027, 1, 2), date(2027, 2, 1)]


@pytest.mark.parametrize("text", ["", "until 30 Feb", "soon", "until Mon 5 Jan", "until 0/0/0", "9" * 50])
def test_anything_else_is_declined(text):
    with pytest.raises(Declined):
        read_vacation(text, NOW, TEHRAN)
