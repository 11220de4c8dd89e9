"""Says why a move was worse than another, as a kind and a few facts. games/text/reasons.py words them."""

from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import Any, Self


class Kind(StrEnum):
    """The values are stored, so they never change."""

    # Proved by the solver
    MISSED_WIN = auto()  # in `count` turns
    ALLOWED_WIN = auto()  # to `rival`, in `count` turns
    # True of the two moves themselves
    ENDED_GAME = auto()  # and lost it, where the better move plays on or wins
    OTHER_TOKENS = auto()  # the same action, with another payment or other tokens given back
    OTHER_NOBLE = auto()
    GAVE_BACK = auto()  # `count` tokens more
    SHORT_OF_CARD = auto()  # `card` lacks `count` tokens after the move, and `other` after the better one
    PASSED_UP_CARD = auto()  # the better move buys `card`, which brings a noble if `noble`
    NO_GOLD = auto()
    OTHER_EXTRA_TOKEN = auto()  # the same action, but the better move's extra token is `gem`, which `card` needs if set
    OVERPAID = auto()  # the same card for `count` tokens more, since `objective` lets the better move's gold pay double
    PASSED_UP_COLOUR = auto()  # the better move buys `card`, whose colour `objective` asks for
    # True of the lines
    LEFT_CARD = auto()  # the better move takes `card`, which `rival` buys otherwise; `happened` if they really did
    LEFT_TO_RESERVE = auto()  # likewise, but `rival` reserves it
    LOST_CARD = auto()  # `rival` takes `card`, which the better line buys
    LET_RIVAL_BUY = auto()  # `rival` buys `card`, and does not in the better line
    NOBLE_SOONER = auto()  # `noble` comes within `count` turns in the better line only
    OBJECTIVE_SOONER = auto()  # likewise `objective`
    CARD_SOONER = auto()  # the better line buys `card` `count` turns sooner
    MORE_POINTS = auto()  # the better line scores `count` points in `turns` turns, and the other `other`
    MORE_CARDS = auto()  # likewise, in cards bought
    UNCLEAR = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    kind: Kind
    card: int = 0
    rival: int = 0  # a seat
    noble: int = 0
    count: int = 0
    other: int = 0
    turns: int = 0
    happened: bool = False
    module: str | None = None  # whose `objective` it is
    objective: int = 0  # a city or trading post; where a kind does not name it, one that its card or win brings
    gem: int = 0

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(**data | {"kind": Kind(data["kind"])})

    def to_data(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value} | {"kind": self.kind.value}
