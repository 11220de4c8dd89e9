"""The rules that can differ between games, and the two presets.

Each game stores its own rule set, so a change to a preset never changes an existing game.
"""

from collections.abc import Mapping
from dataclasses import MISSING, Field, dataclass, field, fields
from typing import Any

from .refusals import BadSetup


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Holds one value for each rule that can vary. Raises BadSetup for a value of the wrong type or out of range.

    To add a rule, add a field whose default leaves play unchanged, so that stored games still load and replay. It is
    validated from its declaration: either a `bool`, or an `int` or `int | None` with a `range` (both ends included).
    """

    nobles_dealt: int | None = field(metadata={"range": (1, 10)})  # None: one more than there are players
    reserve_limit: int | None = field(metadata={"range": (1, 90)})  # reserved cards in hand; None: no limit
    gold_limit: int | None = field(metadata={"range": (1, 5)})  # gold tokens in hand; None: no limit
    nobles_come_together: bool  # otherwise one noble comes a turn, and the player chooses which
    ties_are_shared: bool  # otherwise the fewest cards bought wins a tie

    def __post_init__(self) -> None:
        for rule in fields(self):
            _validate(rule, getattr(self, rule.name))

    @property
    def name(self) -> str:
        """The name of the preset that these rules equal, or "custom"."""
        return next((name for name, preset in PRESETS.items() if preset == self), "custom")

    def nobles_for(self, players: int) -> int:
        """Return how many nobles are dealt to a game with this many players."""
        return self.nobles_dealt or players + 1

    def to_data(self) -> dict[str, int | bool | None]:
        """Return the rules as JSON data. A rule at its default is left out, so a new rule changes no stored record."""
        return {rule.name: value for rule in fields(self) if (value := getattr(self, rule.name)) != rule.default}

    @classmethod
    def from_data(cls, data: object, *, strict: bool = False) -> "RuleSet":
        """Build a rule set from a preset's name or from the output of `to_data`. Raises BadSetup.

        A rule that has a default may be missing. Unknown keys are ignored, unless `strict` is set: use that for a
        stored game, which must not be played without a rule that a newer release gave it.
        """
        if isinstance(data, str) and data.strip().lower() in PRESETS:
            return PRESETS[data.strip().lower()]
        if not isinstance(data, Mapping):
            raise BadSetup('"rules" must be "house", "classic" or an object that gives each rule')
        rules = {rule.name: rule for rule in fields(cls)}
        if missing := [name for name, rule in rules.items() if name not in data and rule.default is MISSING]:
            raise BadSetup(f'"rules" lacks {", ".join(missing)}')
        if strict and (unknown := [str(key) for key in data if key not in rules]):
            raise BadSetup(f'"rules" has {", ".join(unknown)}, which this release does not know')
        return cls(**{name: data[name] for name in rules if name in data})


def _validate(rule: Field[Any], value: object) -> None:
    """Raise BadSetup unless `value` fits the type and range that the rule declares."""
    if rule.type is bool:
        if type(value) is not bool:
            raise BadSetup(f'the rule "{rule.name}" must be true or false')
        return
    if "range" not in rule.metadata:
        raise TypeError(f"the rule {rule.name} must be declared as a bool or with a range")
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
