"""Stores a searched line of play in a few bytes a turn, and rebuilds its positions."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import CARDS, Buy, Move, Refusal, Reserve, ReserveDeck, State, View, parse, play, view
from games.engine.view import back_of

from ..analysis import Step

MAX_TURNS = 8


class StoredStep(NamedTuple):
    move: str
    drawn: int  # the card that the search guessed would come off the deck; 0 if none did, or it stays hidden


def stored_line(start: View, line: Sequence[Step]) -> list[StoredStep]:
    """Return the first turns of a line that begins at `start`, as `restored_line` reads them."""
    stored, before = [], start
    for seat, move, after in line[:MAX_TURNS]:
        drawn = 0
        if isinstance(move, ReserveDeck) and seat == start.mover:
            drawn = after.hands[seat].reserved[-1]
        elif isinstance(move, Buy | Reserve) and move.card in before.table:
            drawn = after.table[before.table.index(move.card)]
        stored.append(StoredStep(str(move), max(drawn, 0)))
        before = after
    return stored


def restored_line(start: View, stored: Sequence[Sequence[object]]) -> list[Step]:
    """Play a stored line through the rules, up to a turn that they refuse. Each position is seen by the first mover."""
    steps, before = [], start
    for text, drawn in stored:
        assert isinstance(text, str) and isinstance(drawn, int)
        move = parse(text)
        try:
            after = play(_with_guesses(before, move, drawn), move)
        except Refusal:
            break
        steps.append(Step(before.mover, move, view(after, start.mover)))
        before = steps[-1].after
    return steps


def known_cards(seen: View) -> set[int]:
    """Return the cards that can be seen and are still for sale. Any other in a line from here is a guess."""
    return {card for card in (*seen.table, *(card for hand in seen.hands for card in hand.reserved)) if card > 0}


def _with_guesses(seen: View, move: Move, drawn: int) -> State:
    """Put the guessed card on top of its deck, and turn over a hidden reserve that the move buys."""
    state: State = seen
    if drawn:
        level = CARDS[drawn].level
        decks = ((drawn, *deck[1:]) if each == level else deck for each, deck in enumerate(seen.decks, 1))
        state = state._replace(decks=tuple(decks))
    hand = seen.hands[seen.mover]
    if isinstance(move, Buy) and move.card not in known_cards(seen) and back_of(move.card) in hand.reserved:
        hand = hand._replace(reserved=_turned_over(hand.reserved, move.card), blind=_turned_over(hand.blind, move.card))
        state = state._replace(hands=(*seen.hands[: seen.mover], hand, *seen.hands[seen.mover + 1 :]))
    return state


def _turned_over(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    at = cards.index(back_of(card))
    return (*cards[:at], card, *cards[at + 1 :])
