"""The errors for a refused move or a bad setup. They hold data, which the caller words in the player's language."""

from enum import StrEnum, auto
from typing import TYPE_CHECKING

from .gems import NO_TOKENS, Tokens

if TYPE_CHECKING:
    from .moves import Move


class BadSetup(ValueError):
    """Raised for invalid rules, an invalid deal or an impossible number of players."""


class Cause(StrEnum):
    """Says why a move was refused. The comment beside each cause lists the `Refusal` attributes that it sets."""

    # Malformed
    NOT_A_MOVE = auto()
    TOO_LONG = auto()  # count: the limit
    UNKNOWN_WORD = auto()  # word
    MUDDLED = auto()
    # Ambiguous
    DOUBTFUL_WORD = auto()  # word
    QUESTION = auto()
    WHICH_TOKENS = auto()
    WHICH_CARD = auto()
    WHICH_DECK = auto()
    WHICH_NOBLE = auto()
    MUST_RETURN = auto()  # count: the excess
    WHICH_EXTRA_TOKEN = auto()  # number: the post that gives it
    # Illegal
    GAME_OVER = auto()
    GOLD_TAKEN = auto()
    TAKE_SHAPE = auto()  # number: the post, if the mover holds one that adds a token to a pair
    TAKE_MORE = auto()  # count: how many colours
    PILE_EMPTY = auto()  # gem
    PILE_LOW = auto()  # gem, count: what the pile holds
    RESERVE_LIMIT = auto()  # count: the limit
    NO_SUCH_CARD = auto()  # number
    NOT_ON_TABLE = auto()  # number
    NOT_FOR_SALE = auto()  # number
    DECK_EMPTY = auto()  # number: the level
    CANNOT_AFFORD = auto()  # number, tokens: the lack before gold, count: how much of that the gold covers
    WRONG_PAYMENT = auto()  # number, tokens: the price, count: a gold's worth, if over 1
    TOKENS_NOT_HELD = auto()  # tokens: the lack
    NEEDLESS_RETURN = auto()
    WRONG_RETURN = auto()  # count: the excess
    NOBLE_NOT_DUE = auto()  # number, word: the module, if it has no nobles
    MUST_MOVE = auto()
    SEAT_NOT_PLAYING = auto()  # number: the seat
    CANNOT_UNDO = auto()
    NEEDS_POST = auto()  # number: the post that would allow the move


class Refusal(Exception):
    """Raised for a move that cannot be played. It holds nothing that the mover may not see."""

    def __init__(
        self,
        cause: Cause,
        *,
        gem: int = 0,
        number: int = 0,
        count: int = 0,
        tokens: Tokens = NO_TOKENS,
        word: str = "",
        guesses: "tuple[Move, ...]" = (),
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.gem, self.number, self.count, self.tokens, self.word = gem, number, count, tokens, word
        self.guesses = guesses  # what the words may have meant, legal or not
        self.likely: tuple[Move, ...] = ()  # legal moves to offer instead; `History.then` fills them in

    def __str__(self) -> str:
        suggestions = f"; try: {' / '.join(map(str, self.likely))}" if self.likely else ""
        return self.cause.replace("_", " ") + suggestions


class Malformed(Refusal):
    """Raised when the text is not a move."""


class Ambiguous(Refusal):
    """Raised when the text fits more than one move, or leaves a choice open."""


class Illegal(Refusal):
    """Raised for a clear move that the rules forbid in this position."""
