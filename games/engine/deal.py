"""The shuffled decks and the nobles or cities dealt, which are the only random part of a game."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from .cards import DECKS, NOBLES
from .modules import module_of
from .refusals import BadSetup
from .ruleset import RuleSet


@dataclass(frozen=True, slots=True)
class Deal:
    """Holds each deck in draw order, and the nobles. The first four cards of a deck start face up.

    Raises BadSetup unless each deck has all of its cards exactly once and the nobles are valid and distinct.
    """

    decks: tuple[tuple[int, ...], ...]
    nobles: tuple[int, ...]
    cities: tuple[int, ...] = ()  # `start` checks them against the rules

    def __post_init__(self) -> None:
        if len(self.decks) != len(DECKS):
            raise BadSetup(f"the deal needs {len(DECKS)} decks, not {len(self.decks)}")
        for level, (deck, expected) in enumerate(zip(self.decks, DECKS, strict=True), 1):
            if tuple(sorted(deck)) != expected:
                mismatch = _describe_mismatch(deck, expected)
                raise BadSetup(f"deck {level} must hold cards {expected[0]} to {expected[-1]} once each: {mismatch}")
        if len(set(self.nobles)) != len(self.nobles) or not NOBLES.keys() >= set(self.nobles):
            raise BadSetup(f"the deal's nobles must be different numbers from 1 to {len(NOBLES)}")

    @staticmethod
    def shuffled(rules: RuleSet, players: int, chance: Random) -> "Deal":
        """Make a random deal. Pass `random.SystemRandom()` for a real game, or a seeded `Random` to repeat one."""
        decks = tuple(tuple(chance.sample(deck, len(deck))) for deck in DECKS)
        nobles = tuple(chance.sample(sorted(NOBLES), rules.nobles_for(players)))
        return Deal(decks, nobles, module_of(rules).draw_cities(chance))

    def seal(self, salt: str) -> str:
        """Return a hash that commits to the deal without revealing it.

        It is the SHA-256 of `salt|deck 1|deck 2|deck 3|nobles`, with each list joined by commas.
        A deal with cities adds `|cities`.
        """
        return hashlib.sha256(self.sealed_text(salt).encode()).hexdigest()

    def sealed_text(self, salt: str) -> str:
        """Return the text whose hash is the seal."""
        lists = (*self.decks, self.nobles, *([self.cities] if self.cities else []))
        return "|".join((salt, *(",".join(map(str, numbers)) for numbers in lists)))

    def to_data(self) -> dict[str, object]:
        data: dict[str, object] = {"decks": [list(deck) for deck in self.decks], "nobles": list(self.nobles)}
        return data | {"cities": list(self.cities)} if self.cities else data

    @staticmethod
    def from_data(data: object) -> "Deal":
        """Build a deal from the output of `to_data`. Raises BadSetup."""
        if not isinstance(data, Mapping) or not isinstance(data.get("decks"), list):
            raise BadSetup('"deal" must be an object with "decks" and "nobles"')
        decks = tuple(_read_numbers(deck, f"deck {level}") for level, deck in enumerate(data["decks"], 1))
        cities = _read_numbers(data.get("cities") or [], "the deal's cities")
        return Deal(decks, _read_numbers(data.get("nobles", [] if cities else None), "the deal's nobles"), cities)


def drawn_seat(seal: str, players: int) -> int:
    """Return the seat, from 0, that a seal draws to move first. Seals are public, so this gives no card away."""
    return int(seal, 16) % players


def _read_numbers(data: object, label: str) -> tuple[int, ...]:
    if not isinstance(data, list) or not set(map(type, data)) <= {int}:
        raise BadSetup(f"{label} must be a list of whole numbers")
    return tuple(data)


def _describe_mismatch(deck: tuple[int, ...], expected: tuple[int, ...]) -> str:
    """Name one card that is duplicated in `deck`, foreign to it, or missing from it."""
    if extra := Counter(deck) - Counter(expected):
        card = next(iter(extra))
        return f"card {card} is there twice" if card in expected else f"card {card} does not belong"
    return f"card {min(set(expected) - set(deck))} is missing"
