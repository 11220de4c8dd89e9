"""The results of reading a text for a move: `Play`, `Ask`, or None if it holds no move."""

from enum import Enum, auto
from typing import NamedTuple

from games.engine import Move


class Play(NamedTuple):
    """The player wants this move. The rules may still refuse it."""

    move: Move
    has_other_words: bool = False  # the text also holds words that the reader could not account for


class Reason(Enum):
    """Why the reader asks. The comments say what `Ask.quote` holds."""

    DOUBT = auto()  # the sentence that may take the move back, or make it less than an order
    QUESTION = auto()
    TWO_MOVES = auto()
    TYPO = auto()  # the word
    BLUE_OR_BLACK = auto()  # the word
    NO_SUCH_COLOUR = auto()  # the word
    WHICH_TOKENS = auto()
    WHICH_CARD = auto()
    SEVERAL_CARDS_FIT = auto()
    NO_CARD_FITS = auto()
    WHICH_DECK = auto()
    BUY_OR_RESERVE = auto()
    WHICH_PAYMENT = auto()
    LONG_SENTENCE = auto()
    LONG_TEXT = auto()
    OTHER_GAME = auto()  # its code
    MAY_BE_QUOTED = auto()  # the line


class Ask(NamedTuple):
    """The text is about a move, but playing one would be a guess."""

    reason: Reason
    quote: str = ""
    meant: tuple[Move, ...] = ()  # what the words may mean, likeliest first, and legal or not
    in_passing: bool = False  # the move is only mentioned inside a sentence about something else


Reading = Play | Ask | None
