"""Describes what each history entry did (cards, payment, nobles, points), without what the viewer may not see."""

from typing import NamedTuple

from .gems import GOLD, NO_TOKENS, Tokens, minus, plus
from .history import History
from .modules import module_of
from .moves import Buy, Entry, Move, Reserve, ReserveDeck
from .rules import gold_for_reserving
from .state import EMPTY
from .view import back_of


class Event(NamedTuple):
    """Describes one history entry and its effects, for showing to a player or a spectator."""

    number: int  # counted from 1; also the position that it led to
    seat: int | None
    entry: Entry
    round: int
    card: int = EMPTY  # bought or reserved; minus its level where the viewer may not see it
    turned_up: int = EMPTY  # the card that filled its place
    paid: Tokens = NO_TOKENS
    gold: bool = False  # whether a reserve came with a gold token
    nobles: tuple[int, ...] = ()
    points: int = 0  # gained by this move
    met: tuple[int, ...] = ()  # the cities that it met, or the trading posts that it opened
    module: str | None = None  # the game's, which says what `met` counts


def event(history: History, number: int, viewer: int | None) -> Event:
    """Describe entry `number` as `viewer` may see it. Once the game is over, no card is hidden."""
    entry, before, after = history.entries[number - 1], history.states[number - 1], history.states[number]
    seat = history.actor(number)
    if seat is None or not isinstance(entry, Move):
        return Event(number, seat, entry, before.round)
    old_hand, new_hand = before.hands[seat], after.hands[seat]
    card = turned_up = EMPTY
    if isinstance(entry, Buy | Reserve):
        card = entry.card
        turned_up = after.table[before.table.index(card)] if card in before.table else EMPTY
    elif isinstance(entry, ReserveDeck):
        card = new_hand.reserved[-1] if viewer == seat or history.state.over else back_of(new_hand.reserved[-1])
    paid = NO_TOKENS
    if isinstance(entry, Buy):
        paid = minus(plus(old_hand.tokens, entry.taken), plus(new_hand.tokens, entry.returned))
    gold = isinstance(entry, Reserve | ReserveDeck) and gold_for_reserving(before)[GOLD] > 0
    nobles = new_hand.nobles[len(old_hand.nobles) :]
    points, met = new_hand.points - old_hand.points, module_of(before.rules).newly_met(old_hand, new_hand)
    return Event(
        number, seat, entry, before.round, card, turned_up, paid, gold, nobles, points, met, before.rules.module
    )


def events_since_turn(history: History, seat: int) -> list[Event]:
    """Return the seat's own last move and every event after it; all events if it has not moved yet."""
    first = history.position
    while first > 1 and not (history.actor(first) == seat and isinstance(history.entries[first - 1], Move)):
        first -= 1
    return [event(history, number, seat) for number in range(max(first, 1), history.position + 1)]
