"""The guide sheet, the history and the result tell the truth under each module."""

import pytest

from games.engine import CLASSIC, HOUSE, Ending, Hand, History, parse
from games.engine.events import event
from games.text import use_language
from games.text.events import describe, outcome
from games.text.rules import rule_sections, rules_summary
from tests.support.cases import history_of, recorded
from tests.support.positions import WITH_CITIES, WITH_POSTS, gems, position

NAMES = ["Ada", "Ben", "Cleo"]
SIX_RED = "red " * 6  # with 12 points, these meet city 3


def told(history: History):
    events = [event(history, number, None) for number in range(1, history.position + 1)]
    return [(each, describe(each, NAMES)) for each in events]


def ended(*hands, rules=WITH_CITIES, ending=Ending.CITY):
    return position(rules, len(hands))._replace(hands=hands, ending=ending)


def hand(points, bonuses="", cards=0, **fields):
    return Hand(bonuses=gems(bonuses), points=points, cards=tuple(range(1, cards + 1)), **fields)


def test_under_cities_neither_guide_nor_summary_deals_nobles_or_aims_at_15_points():
    sections = rule_sections(WITH_CITIES, 3)
    text = " ".join(f"{each.title} {each.text} {each.points}" for each in sections)
    assert "cities" in [each.key for each in sections] and "noble" not in text.lower() and "15" not in text
    assert [each for each in rules_summary(WITH_CITIES, 3) if "noble" in each.lower()] == [
        "Three cities take the place of the nobles, and you must meet one to win."
    ]


@pytest.mark.parametrize("language", ["en", "fa"])
def test_under_posts_the_guide_keeps_the_base_game_and_lists_five_posts(language):
    with use_language(language):
        sections, base = rule_sections(WITH_POSTS, 2), rule_sections(HOUSE, 2)
    posts, token = [each for each in sections if each not in base]
    assert len(sections) == len(base) + 2 and len(posts.points) == 5
    assert [str(parse(example)) for example in token.examples] == ["buy 17 take red", "take blue red red"]


def test_the_history_tells_of_each_post_and_each_extra_token():
    history = history_of(recorded(2, "classic+posts"))
    lines = told(history)
    opened = sum(line.count("That opened trading post") for _event, line in lines)
    assert opened == len(history.state.met(0) + history.state.met(1)) > 0
    with_token = [line for each, line in lines if str(each.entry).startswith("buy") and "take" in str(each.entry)]
    assert with_token and with_token == [line for _event, line in lines if "as an extra token" in line]


def test_the_history_tells_of_a_return_after_a_purchase():
    swap = event(history_of(recorded(2, "house+posts")), 1, None)._replace(
        entry=parse("buy 17 take red return white"), card=17
    )
    assert describe(swap, NAMES).endswith("Got 1 red as an extra token. Gave back 1 white.")


def test_the_history_tells_of_the_city_that_ended_the_game():
    history = history_of(recorded(2, "house+cities"))
    cities = [city for seat in (0, 1) for city in history.state.met(seat)]
    text = " ".join(line for _event, line in told(history))
    assert text.count("That met city") == len(cities) > 0 and f"That met city {cities[0]}." in text


def test_cities_that_one_move_met_share_a_sentence():
    move = event(history_of(recorded(2, "house+cities")), 1, None)._replace(met=(1, 4, 6))
    assert describe(move, NAMES).endswith(". That met cities 1, 4 and 6.")


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (ended(hand(12, SIX_RED), hand(9)), "Ada wins with 12 points. Ada met city 3."),
        (
            ended(hand(15), hand(12, SIX_RED), hand(12)),
            "Ben wins with 12 points. Ben met city 3. The points of Ada and Cleo do not count without a city.",
        ),
        (ended(hand(12, SIX_RED), hand(13, SIX_RED)), "Ben wins with 13 points. Ben met city 3. Ada met city 3."),
        (
            ended(hand(12, SIX_RED, 9), hand(12, SIX_RED, 8), rules=CLASSIC.with_module("cities")),
            "Ben wins with 12 points. Ben met city 3. Ada met city 3. The tie went to the fewest cards bought.",
        ),
        (
            ended(hand(12, SIX_RED, out=True), hand(3), hand(2)),
            "Ben wins with 3 points. Nobody at the table met a city, so points decided.",
        ),
    ],
)
def test_the_result_names_the_city_and_says_why_more_points_lost(state, expected):
    assert outcome(state, NAMES) == expected
