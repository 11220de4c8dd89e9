"""The kinds of entry in a game's history: moves, each a whole turn, and resignations, undos and closing."""

from dataclasses import dataclass

from .gems import NO_TOKENS, Tokens


class _Spelled:
    """Makes `str(entry)` give the entry's canonical English notation."""

    __slots__ = ()

    def __str__(self) -> str:
        from .notation import spell  # imported here because notation imports this module

        return spell(self)


@dataclass(frozen=True, slots=True)
class Take(_Spelled):
    """Takes `tokens` from the bank, and gives back `returned` to stay within the token limit.

    In every move, `noble` is the player's choice when several nobles are due and only one may come.
    """

    tokens: Tokens
    returned: Tokens = NO_TOKENS
    noble: int | None = None


@dataclass(frozen=True, slots=True)
class Reserve(_Spelled):
    """Reserves a face-up card, and gives back `returned` if its gold takes the player over the token limit."""

    card: int
    returned: Tokens = NO_TOKENS
    noble: int | None = None


@dataclass(frozen=True, slots=True)
class ReserveDeck(_Spelled):
    """Reserves the top card of a deck, which the other players do not see."""

    level: int
    returned: Tokens = NO_TOKENS
    noble: int | None = None


@dataclass(frozen=True, slots=True)
class Buy(_Spelled):
    """Buys a face-up card or one of the player's own reserved cards."""

    card: int
    payment: Tokens | None = None  # None: coloured tokens first, gold for the shortfall
    noble: int | None = None
    taken: Tokens = NO_TOKENS  # the extra token of trading post 1
    returned: Tokens = NO_TOKENS  # if that token takes the player over the limit


@dataclass(frozen=True, slots=True)
class Pass(_Spelled):
    """Skips the turn. It is legal only when no other move is."""

    noble: int | None = None


@dataclass(frozen=True, slots=True)
class Resign(_Spelled):
    """Takes a seat out of the game. It may happen out of turn."""

    seat: int
    forfeit: bool = False  # the seat ran out of time


@dataclass(frozen=True, slots=True)
class Undo(_Spelled):
    """Restores an earlier position. The undone entries stay in the history."""

    position: int  # the game goes back to its state after this many entries


@dataclass(frozen=True, slots=True)
class Close(_Spelled):
    """Ends the game with no winner, because everybody has left."""


Move = Take | Reserve | ReserveDeck | Buy | Pass
Entry = Move | Resign | Undo | Close
