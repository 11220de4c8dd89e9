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


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("1 month", 30), ("a fortnight", 14), ("for the next 10 days", 10), ("for the next week", 7), ("48 hours", 2),
        ("a couple of weeks", 14), ("twenty-one days", 21), ("2 weeks and 3 days", 17), ("a week and a half", 10.5),
        ("half a month", 15), ("3 days starting today, thanks", 3), ("یک ماه", 30), ("بیست و پنج روز", 25),
        ("تا دو هفته دیگه", 14), ("به مدت ده روز", 10),
    ],
)  # fmt: skip
def test_a_length_is_read_as_people_write_it(text, days):
    assert read_vacation(text, NOW, TEHRAN).until == NOW + timedelta(days)


@pytest.mark.parametrize(
    ("language", "text", "last_day"),
    [
        ("en", "until next Monday", "12-28"), ("en", "until Friday next week", "01-01"),
        ("en", "until the 5th", "01-05"),
        ("en", "until Jan 5th, thanks", "01-05"), ("en", "until the fifth of January", "01-05"),
        ("en", "until the end of the month", "12-31"), ("en", "till the end of next month", "01-31"),
        ("en", "until the end of February", "02-28"), ("en", "for the weekend", "12-27"),
        ("en", "until the end of next week", "01-03"), ("en", "until New Year", "01-01"),
        ("en", "from today until Tuesday evening", "12-29"), ("en", "from 25 Dec to 3 Jan", "01-03"),
        ("en", "until the day after tomorrow", "12-27"), ("fa", "تا دوشنبه‌ی آینده", "12-28"),
        ("fa", "تا آخر ماه", "01-20"), ("fa", "تا پانزدهم دی", "01-05"), ("fa", "تا جمعه هفته بعد", "01-01"),
        ("fa", "تا نوروز", "03-21"), ("fa", "تا پس‌فردا", "12-27"), ("fa", "از امروز تا روز سه‌شنبه", "12-29"),
    ],
)  # fmt: skip
def test_a_last_day_is_read_as_people_write_it(language, text, last_day):
    with use_language(language):
        assert f"{read_vacation(text, NOW, TEHRAN).until.astimezone(TEHRAN):%m-%d}" == last_day


@pytest.mark.parametrize("text", ["until next week", "for a few days", "from 10 Jan to 20 Jan", "5", "2 3 days"])
def test_a_vague_or_later_vacation_is_asked_about(text):
    with pytest.raises(Declined) as declined:
        read_vacation(text, NOW, TEHRAN)
    assert declined.value.offers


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
