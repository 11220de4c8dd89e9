"""The form fields that choose a game's rules: a preset, a module, and changes to single rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.functional import lazy as deferred

from games.engine import RuleSet
from games.engine.modules import module_of
from games.engine.ruleset import PRESETS
from games.text import lazy
from games.text.modules import MODULE_WORDS

NO_MODULE = "none"  # not "", which stands for a field that was left out
NOBLE_FIELDS = ("nobles_dealt", "nobles_come_together")
RULE_FIELDS = (*NOBLE_FIELDS, "reserve_limit", "gold_limit", "ties_are_shared")
MODULE_CHOICES = [(module or NO_MODULE, deferred(words.title, str)()) for module, words in MODULE_WORDS.items()]
MODULE_HINTS = {
    module or NO_MODULE: deferred(words.summary, str)()
    if module
    else lazy("Cards and nobles, and a race to 15 points.")
    for module, words in MODULE_WORDS.items()
}
_RULE_VALUES = {"none": None, "yes": True, "no": False}


def chosen_rule_set(chosen: Mapping[str, str]) -> RuleSet:
    """Return the chosen preset and module, with the changes to single rules that apply under that module."""
    rules = PRESETS[chosen["rules"]].with_module(None if chosen["module"] == NO_MODULE else chosen["module"])
    changed: dict[str, Any] = {
        name: _RULE_VALUES[value] if value in _RULE_VALUES else int(value)
        for name in RULE_FIELDS
        if (value := chosen[name]) and (module_of(rules).has_nobles or name not in NOBLE_FIELDS)
    }
    return replace(rules, **changed)
