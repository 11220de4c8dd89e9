"""Where rule sets differ. Each game stores its own, so a change to a preset never changes a game that exists."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields

from .refusals import BadSetup


@dataclass(frozen=True, slots=True)
class RuleSet:
    nobles_dealt: int | None  # None: one more than there are players
    reserve_limit: int | None
    gold_limit: int | None
    nobles_come_together: bool
    ties_are_shared: bool  # otherwise the fewest cards bought wins a tie

    def __post_init__(self) -> None:
        for name, most in (("nobles_dealt", 10), ("reserve_limit", 90), ("gold_limit", 5)):
            value = getattr(self, name)
            if value is not None and (type(value) is not int or not 1 <= value <= most):
                raise BadSetup(f'the rule "{name}" must be null or a whole number from 1 to {most}')
        for name in ("nobles_come_together", "ties_are_shared"):
            if type(getattr(self, name)) is not bool:
                raise BadSetup(f'the rule "{name}" must be true or false')

    @property
    def name(self) -> str:
        """The preset that these rules equal, or "custom"."""
        return next((name for name, preset in PRESETS.items() if preset == self), "custom")

    def nobles_for(self, players: int) -> int:
        return self.nobles_dealt or players + 1

    def to_data(self) -> dict[str, int | bool | None]:
        return asdict(self)

    @staticmethod
    def from_data(data: object) -> "RuleSet":
        """Read a preset's name, or what `to_data` gave. Raises BadSetup."""
        if isinstance(data, str) and data.strip().lower() in PRESETS:
            return PRESETS[data.strip().lower()]
        if not isinstance(data, Mapping):
            raise BadSetup('"rules" must be "house", "classic" or an object that gives each rule')
        names = [field.name for field in fields(RuleSet)]
        if missing := [name for name in names if name not in data]:
            raise BadSetup(f'"rules" lacks {", ".join(missing)}')
        return RuleSet(**{name: data[name] for name in names})


HOUSE = RuleSet(nobles_dealt=3, reserve_limit=None, gold_limit=3, nobles_come_together=True, ties_are_shared=True)
CLASSIC = RuleSet(
    nobles_dealt=None, reserve_limit=3, gold_limit=None, nobles_come_together=False, ties_are_shared=False
)
PRESETS: Mapping[str, RuleSet] = {"house": HOUSE, "classic": CLASSIC}
