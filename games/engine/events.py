"""What an entry did, as one viewer may know it."""

from typing import NamedTuple

from .actions import Buy, Entry, Move, Reserve, ReserveDeck
from .gems import GOLD, NO_TOKENS, Tokens, minus
from .history import History
from .rules import gold_for_reserving
from .state import EMPTY
from .view import back_of


class Event(NamedTuple):
    number: int  # counted from 1; also the position that it led to
    seat: int | None
    entry: Entry
    round: int
    card: int = EMPTY  # bought or reserved; minus its level where the viewer may not see it
    turned_up: int = EMPTY  # the card that filled its place
    paid: Tokens = NO_TOKENS
    gold: bool = False  # a reserve brought one
    nobles: tuple[int, ...] = ()
    points: int = 0  # gained


def event(history: History, number: int, viewer: int | None) -> Event:
    """Entry `number` as `viewer` saw it. A finished game has no secrets."""
    entry, before, after = history.entries[number - 1], history.states[number - 1], history.states[number]
    seat = history.actor(number)
    if seat is None or not isinstance(entry, Move):
        return Event(number, seat, entry, before.round)
    had, has = before.hands[seat], after.hands[seat]
    card = turned_up = EMPTY
    if isinstance(entry, Buy | Reserve):
        card = entry.card
        turned_up = after.table[before.table.index(card)] if card in before.table else EMPTY
    elif isinstance(entry, ReserveDeck):
        card = has.reserved[-1] if viewer == seat or history.state.over else back_of(has.reserved[-1])
    paid = minus(had.tokens, has.tokens) if isinstance(entry, Buy) else NO_TOKENS
    gold = isinstance(entry, Reserve | ReserveDeck) and gold_for_reserving(before)[GOLD] > 0
    nobles = has.nobles[len(had.nobles) :]
    return Event(number, seat, entry, before.round, card, turned_up, paid, gold, nobles, has.points - had.points)


def events_since_turn(history: History, seat: int) -> list[Event]:
    """The seat's own last move, and all that has happened after it."""
    first = history.position
    while first > 1 and not (history.actor(first) == seat and isinstance(history.entries[first - 1], Move)):
        first -= 1
    return [event(history, number, seat) for number in range(max(first, 1), history.position + 1)]
