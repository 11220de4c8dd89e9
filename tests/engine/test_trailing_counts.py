"""A count that follows its colour belongs to that colour, also in the middle of a list."""

import pytest

from games.engine import parse


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("take red x2, blue", "take blue red red"),
        ("take red x2 blue", "take blue red red"),
        ("take red 2, blue", "take blue red red"),
        ("take red 2x and blue", "take blue red red"),
        ("take red (2) blue", "take blue red red"),
        ("take red ×2 + blue ×1", "take blue red red"),
        ("take red, blue x2", "take blue blue red"),
        ("بردار قرمز دو تا، آبی", "take blue red red"),
        ("قرمز ۲ تا و آبی بردار", "take blue red red"),
        ("buy 17 pay red x2, gold", "buy 17 pay red red gold"),
        ("take white blue green return red x2, black", "take white blue green return red red black"),
    ],
)
def test_a_count_with_a_times_sign_or_before_a_separator_counts_the_colour_before_it(text, move):
    assert str(parse(text)) == move


@pytest.mark.parametrize("text", ["take red 2 blue", "take red, 2 blue", "take red, 2x blue", "take red and two blue"])
def test_any_other_count_goes_to_the_next_colour(text):
    assert str(parse(text)) == "take blue blue red"
