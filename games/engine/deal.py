"""The order of the decks and the nobles on the table: all the chance that a game holds."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from .cards import DECKS, NOBLES
from .refusals import BadSetup
from .ruleset import RuleSet


@dataclass(frozen=True, slots=True)
class Deal:
    """Each deck is in draw order, and its first four cards start face up. Raises BadSetup unless all are there."""

    decks: tuple[tuple[int, ...], ...]
    nobles: tuple[int, ...]

    def __post_init__(self) -> None:
        if len(self.decks) != len(DECKS):
            raise BadSetup(f"the deal needs {len(DECKS)} decks, not {len(self.decks)}")
        for level, (deck, whole) in enumerate(zip(self.decks, DECKS, strict=True), 1):
            if tuple(sorted(deck)) != whole:
                raise BadSetup(
                    f"deck {level} must hold cards {whole[0]} to {whole[-1]} once each: {_flaw(deck, whole)}"
                )
        if len(set(self.nobles)) != len(self.nobles) or not NOBLES.keys() >= set(self.nobles):
            raise BadSetup(f"the deal's nobles must be different numbers from 1 to {len(NOBLES)}")

    @staticmethod
    def shuffled(rules: RuleSet, players: int, chance: Random) -> "Deal":
        """Pass `random.SystemRandom()` for a real game, and a seeded `Random` for a repeatable one."""
        decks = tuple(tuple(chance.sample(deck, len(deck))) for deck in DECKS)
        return Deal(decks, tuple(chance.sample(sorted(NOBLES), rules.nobles_for(players))))

    def seal(self, salt: str) -> str:
        """The SHA-256 of `salt|deck 1|deck 2|deck 3|nobles`, each list joined by commas."""
        lists = (",".join(map(str, numbers)) for numbers in (*self.decks, self.nobles))
        return hashlib.sha256("|".join((salt, *lists)).encode()).hexdigest()

    def to_data(self) -> dict[str, object]:
        return {"decks": [list(deck) for deck in self.decks], "nobles": list(self.nobles)}

    @staticmethod
    def from_data(data: object) -> "Deal":
        """Read what `to_data` gave. Raises BadSetup."""
        if not isinstance(data, Mapping) or not isinstance(data.get("decks"), list):
            raise BadSetup('"deal" must be an object with "decks" and "nobles"')
        decks = tuple(_numbers(deck, f"deck {level}") for level, deck in enumerate(data["decks"], 1))
        return Deal(decks, _numbers(data.get("nobles"), "the deal's nobles"))


def _numbers(data: object, what: str) -> tuple[int, ...]:
    if not isinstance(data, list) or not set(map(type, data)) <= {int}:
        raise BadSetup(f"{what} must be a list of whole numbers")
    return tuple(data)


def _flaw(deck: tuple[int, ...], whole: tuple[int, ...]) -> str:
    if extra := Counter(deck) - Counter(whole):
        card = next(iter(extra))
        return f"card {card} is there twice" if card in whole else f"card {card} does not belong"
    return f"card {min(set(whole) - set(deck))} is missing"
