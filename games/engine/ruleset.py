"""The rules that can differ between games, the two presets, and their names.

Each game stores its own rule set, so a change to a preset never changes an existing game.
"""

import json
from collections.abc import Mapping
from dataclasses import MISSING, Field, dataclass, field, fields, replace
from typing import Any

from .modules import MODULES, module_of
from .refusals import BadSetup


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Holds one value for each rule that can vary. Raises BadSetup for a value of the wrong type or out of range.

    To add a rule, add a field whose default leaves play unchanged, so that stored games still load and replay. It is
    validated from its declaration: a `bool`, an `int` or `int | None` with a `range` (both ends included), or
    one of some `choices`.
    """

    nobles_dealt: int | None = field(metadata={"range": (1, 10)})  # None: one more than there are players
    reserve_limit: int | None = field(metadata={"range": (1, 90)})  # reserved cards in hand; None: no limit
    gold_limit: int | None = field(metadata={"range": (1, 5)})  # gold tokens in hand; None: no limit
    nobles_come_together: bool  # otherwise one noble comes a turn, and the player chooses which
    ties_are_shared: bool  # otherwise the fewest cards bought wins a tie
    module: str | None = field(default=None, metadata={"choices": (None, *MODULES)})  # None: the base game
    # What the deal laid out for the module, such as the cities. `start` sets it, since `State` can gain no field.
    laid_out: tuple[int, ...] | None = field(default=None, metadata={"from_deal": True})

    def __post_init__(self) -> None:
        for rule in _rule_fields(self):
            _validate(rule, getattr(self, rule.name))

    @property
    def name(self) -> str:
        """The name by which `from_data` knows these rules, such as "house" or "classic+cities", or else "custom"."""
        base = self.with_module(None)
        preset = next((name for name, preset in PRESETS.items() if preset == base), None)
        return "custom" if preset is None else f"{preset}+{self.module}" if self.module else preset

    def with_module(self, module: str | None) -> "RuleSet":
        """Return these rules with "cities", "posts" or no module, and with nothing dealt yet. Raises BadSetup."""
        return self if (module, None) == (self.module, self.laid_out) else replace(self, module=module, laid_out=None)

    def nobles_for(self, players: int) -> int:
        """Return how many nobles are dealt to a game with this many players."""
        return (self.nobles_dealt or players + 1) if module_of(self).has_nobles else 0

    def to_data(self) -> dict[str, int | bool | str | None]:
        """Return the rules as JSON data. A rule at its default is left out, so a new rule changes no stored record."""
        return {rule.name: value for rule in _rule_fields(self) if (value := getattr(self, rule.name)) != rule.default}

    @classmethod
    def from_data(cls, data: object, *, strict: bool = False) -> "RuleSet":
        """Build a rule set from its name or from the output of `to_data`. Raises BadSetup.

        A rule that has a default may be missing. Unknown keys are ignored, unless `strict` is set: use that for a
        stored game, which must not be played without a rule that a newer release gave it.
        """
        if isinstance(data, str) and (named := _named(data)):
            return named
        if not isinstance(data, Mapping):
            raise BadSetup(
                '"rules" must be "house", "classic" or an object that gives each rule; '
                f"a name may end in {' or '.join(f'+{module}' for module in MODULES)}"
            )
        rules = {rule.name: rule for rule in _rule_fields(cls)}
        if missing := [name for name, rule in rules.items() if name not in data and rule.default is MISSING]:
            raise BadSetup(f'"rules" lacks {", ".join(missing)}')
        if strict and (unknown := [str(key) for key in data if key not in rules]):
            raise BadSetup(f'"rules" has {", ".join(unknown)}, which this release does not know')
        return cls(**{name: data[name] for name in rules if name in data})


def _rule_fields(rules: RuleSet | type[RuleSet]) -> list[Field[Any]]:
    return [rule for rule in fields(rules) if "from_deal" not in rule.metadata]


def _named(name: str) -> RuleSet | None:
    """Return the rules that a preset, a module or both name. A module alone goes with the house rules."""
    parts = name.lower().replace("+", " ").split()  # in a URL, an unescaped + is a space
    presets, modules = [part for part in parts if part in PRESETS], [part for part in parts if part in MODULES]
    if not parts or len(presets) > 1 or len(presets) + len(modules) < len(parts):
        return None
    if len(modules) > 1:
        raise BadSetup(f"a game has at most one module, not {' and '.join(modules[:2])}")
    return PRESETS[presets[0] if presets else "house"].with_module(modules[0] if modules else None)


def _validate(rule: Field[Any], value: object) -> None:
    """Raise BadSetup unless `value` fits the type and range that the rule declares."""
    if rule.type is bool:
        if type(value) is not bool:
            raise BadSetup(f'the rule "{rule.name}" must be true or false')
        return
    if choices := rule.metadata.get("choices"):
        if value not in choices:
            raise BadSetup(f'the rule "{rule.name}" must be one of {", ".join(map(json.dumps, choices))}')
        return
    if "range" not in rule.metadata:
        raise TypeError(f"the rule {rule.name} must be declared as a bool, with a range or with choices")
    lowest, highest = rule.metadata["range"]
    nullable = rule.type == int | None
    if not ((value is None and nullable) or (type(value) is int and lowest <= value <= highest)):
        allowed = "null or a whole number" if nullable else "a whole number"
        raise BadSetup(f'the rule "{rule.name}" must be {allowed} from {lowest} to {highest}')


HOUSE = RuleSet(nobles_dealt=3, reserve_limit=None, gold_limit=3, nobles_come_together=True, ties_are_shared=True)
CLASSIC = RuleSet(
    nobles_dealt=None, reserve_limit=3, gold_limit=None, nobles_come_together=False, ties_are_shared=False
)
PRESETS: Mapping[str, RuleSet] = {"house": HOUSE, "classic": CLASSIC}
NAMED_RULES: Mapping[str, RuleSet] = {
    rules.name: rules
    for rules in (preset.with_module(module) for module in (None, *MODULES) for preset in PRESETS.values())
}
