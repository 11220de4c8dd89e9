"""The rules of Splendor as a library: no Django, clock, randomness or I/O. The names below are its public API."""

from .cards import CARDS, NOBLES, Card, Noble
from .deal import Deal
from .ending import winners
from .gems import BLACK, BLUE, GEM_NAMES, GOLD, GREEN, RED, WHITE, Tokens, pile
from .hand import Hand
from .history import BrokenHistory, History
from .legal import legal_moves
from .modules import CITIES, POSTS, Demand
from .moves import Buy, Close, Entry, Move, Pass, Reserve, ReserveDeck, Resign, Take, Undo
from .notation import spell
from .parsing import parse
from .refusals import Ambiguous, BadSetup, Cause, Illegal, Malformed, Refusal
from .rules import play
from .ruleset import CLASSIC, HOUSE, RuleSet
from .state import Ending, State, start
from .view import View, view

__all__ = [
    "BLACK", "BLUE", "CARDS", "CITIES", "CLASSIC", "GEM_NAMES", "GOLD", "GREEN", "HOUSE", "NOBLES", "POSTS", "RED",
    "WHITE",
    "Ambiguous", "BadSetup", "BrokenHistory", "Buy", "Card", "Cause", "Close", "Deal", "Demand", "Ending", "Entry",
    "Hand", "History", "Illegal", "Malformed", "Move", "Noble", "Pass", "Refusal", "Reserve", "ReserveDeck", "Resign",
    "RuleSet", "State", "Take", "Tokens", "Undo", "View",
    "legal_moves", "parse", "pile", "play", "spell", "start", "view", "winners",
]  # fmt: skip
