"""Tests for validating, storing and reading a rule set, including one that has gained rules."""

import json
from dataclasses import dataclass, field

import pytest

from games.engine import CLASSIC, HOUSE, BadSetup, RuleSet

STORED_HOUSE = (
    '{"nobles_dealt": 3, "reserve_limit": null, "gold_limit": 3, "nobles_come_together": true, "ties_are_shared": true}'
)
BASE = json.loads(STORED_HOUSE)


@dataclass(frozen=True, slots=True)
class LaterRuleSet(RuleSet):
    """Stands for the `RuleSet` of a later release, which has three more rules."""

    open_reserves: bool = False
    points_to_win: int = field(default=15, metadata={"range": (10, 30)})
    card_limit: int | None = field(default=20, metadata={"range": (0, 90)})


def error_for(data, rule_set=RuleSet, **options):
    with pytest.raises(BadSetup) as raised:
        rule_set.from_data(data, **options)
    return str(raised.value)


@pytest.mark.parametrize("strict", [False, True])
def test_a_preset_is_read_from_its_name_or_its_data(strict):
    assert RuleSet.from_data(" Classic ", strict=strict) is CLASSIC
    assert RuleSet.from_data(BASE, strict=strict) == HOUSE
    assert json.dumps(HOUSE.to_data()) == STORED_HOUSE


@pytest.mark.parametrize("rule_set", [RuleSet, LaterRuleSet])
@pytest.mark.parametrize("name", BASE)
def test_each_of_the_five_base_rules_is_required(name, rule_set):
    assert error_for({key: value for key, value in BASE.items() if key != name}, rule_set) == f'"rules" lacks {name}'


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        ("nobles_dealt", 11, "null or a whole number from 1 to 10"),
        ("reserve_limit", 0, "null or a whole number from 1 to 90"),
        ("gold_limit", True, "null or a whole number from 1 to 5"),
        ("nobles_come_together", 1, "true or false"),
        ("ties_are_shared", None, "true or false"),
        ("open_reserves", 0, "true or false"),
        ("points_to_win", 9, "a whole number from 10 to 30"),
        ("points_to_win", 15.0, "a whole number from 10 to 30"),
        ("points_to_win", None, "a whole number from 10 to 30"),
        ("card_limit", "3", "null or a whole number from 0 to 90"),
    ],
)
def test_old_and_new_rules_are_validated_from_their_declarations(name, value, allowed):
    assert error_for(BASE | {name: value}, LaterRuleSet) == f'the rule "{name}" must be {allowed}'


def test_a_game_stored_before_a_rule_was_added_gets_its_default_and_is_stored_unchanged():
    rules = LaterRuleSet.from_data(BASE, strict=True)
    assert (rules.open_reserves, rules.points_to_win, rules.card_limit) == (False, 15, 20)
    assert json.dumps(rules.to_data()) == STORED_HOUSE
    assert json.dumps(LaterRuleSet.from_data(BASE | {"points_to_win": 15}).to_data()) == STORED_HOUSE


@pytest.mark.parametrize(
    "change", [{"open_reserves": True}, {"points_to_win": 30}, {"card_limit": None}, {"card_limit": 0}]
)
def test_a_new_rule_is_stored_when_it_differs_from_its_default(change):
    assert LaterRuleSet.from_data(BASE | change, strict=True).to_data() == BASE | change


def test_an_unknown_rule_is_ignored_unless_the_reading_is_strict():
    newer = LaterRuleSet(**BASE, points_to_win=21).to_data()
    assert RuleSet.from_data(newer) == HOUSE
    assert error_for(newer, strict=True) == '"rules" has points_to_win, which this release does not know'


def test_a_rule_cannot_be_added_without_validation():
    @dataclass(frozen=True, slots=True)
    class Unchecked(RuleSet):
        points_to_win: int = 15

    with pytest.raises(TypeError, match="points_to_win must be declared"):
        Unchecked(**BASE)


@pytest.mark.parametrize(
    ("given", "name"),
    [("house+cities", "house+cities"), (" Classic + Posts ", "classic+posts"), ("cities", "house+cities")],
)
def test_a_module_is_named_after_its_preset_and_stored_as_one_more_rule(given, name):
    rules = RuleSet.from_data(given)
    assert rules.name == name
    assert rules.to_data() == rules.with_module(None).to_data() | {"module": name.split("+")[1]}
    assert RuleSet.from_data(rules.to_data(), strict=True) == rules


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("house+cities+posts", "at most one module"),
        ("house+orient", r"may end in \+cities or \+posts"),
        ("house+classic", "must be"),
        (HOUSE.to_data() | {"module": ["cities"]}, 'must be one of null, "cities", "posts"'),
    ],
)
def test_a_wrong_module_is_refused_with_its_cause(given, reason):
    with pytest.raises(BadSetup, match=reason):
        RuleSet.from_data(given)
