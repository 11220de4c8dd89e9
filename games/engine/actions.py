"""What a history holds: moves, which are whole turns, and the few entries that are no turn."""

from dataclasses import dataclass

from .gems import NO_TOKENS, Tokens


class _Spelled:
    __slots__ = ()

    def __str__(self) -> str:
        from .notation import spell  # notation needs these classes first

        return spell(self)


@dataclass(frozen=True, slots=True)
class Take(_Spelled):
    tokens: Tokens
    returned: Tokens = NO_TOKENS
    noble: int | None = None


@dataclass(frozen=True, slots=True)
class Reserve(_Spelled):
    card: int
    returned: Tokens = NO_TOKENS
    noble: int | None = None


@dataclass(frozen=True, slots=True)
class ReserveDeck(_Spelled):
    level: int
    returned: Tokens = NO_TOKENS
    noble: int | None = None


@dataclass(frozen=True, slots=True)
class Buy(_Spelled):
    card: int
    payment: Tokens | None = None  # None: coloured tokens first, gold for the shortfall
    noble: int | None = None


@dataclass(frozen=True, slots=True)
class Pass(_Spelled):
    noble: int | None = None


@dataclass(frozen=True, slots=True)
class Resign(_Spelled):
    seat: int
    forfeit: bool = False  # the clock did it


@dataclass(frozen=True, slots=True)
class Undo(_Spelled):
    position: int  # the table goes back to how it stood after this many entries


@dataclass(frozen=True, slots=True)
class Close(_Spelled):
    """Everybody has left: the game ends with no winner."""


Move = Take | Reserve | ReserveDeck | Buy | Pass
Entry = Move | Resign | Undo | Close
