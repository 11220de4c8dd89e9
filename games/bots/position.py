"""A compact form of a player's view for the search, and random guesses at the cards that it hides."""

from random import Random
from typing import NamedTuple

from games.engine import CARDS, Hand, RuleSet, View
from games.engine.cards import DECKS
from games.engine.state import WINNING_POINTS

from .modules import ModuleModel, model_of
from .packed_piles import Pile, pack, size

_ALL_CARDS = sum(1 << card for card in CARDS)

DeckOrder = list[list[int]]
"""A guessed draw order for the cards of each level."""


class Seat(NamedTuple):
    tokens: Pile
    bonuses: Pile
    points: int
    reserved: tuple[int, ...]
    nobles: int  # how many it has
    progress: int  # toward the goal, which is reached at 15; in a base game, its points


class Position(NamedTuple):
    """Holds what the search needs of a view. A hidden card is minus its level, as in a view.

    Seats that have left are dropped and the rest renumbered, so a seat's index here may differ from the game's.
    """

    rules: RuleSet
    model: ModuleModel
    bank: Pile
    table: tuple[int, ...]
    decks: tuple[int, ...]  # how many cards each has
    unseen: int  # a bit for each card that a hidden one could be
    nobles: tuple[int, ...]
    seats: tuple[Seat, ...]
    mover: int
    round: int
    passes: int
    goal_reached: bool  # by somebody, perhaps a seat that has left, so this round is the last
    over: bool


def position_of(view: View) -> Position:
    seen = [*view.table]
    for hand in view.hands:
        seen += hand.cards + hand.reserved
    model = model_of(view.rules)
    return Position(
        rules=view.rules,
        model=model,
        bank=pack(view.bank),
        table=view.table,
        decks=tuple(map(len, view.decks)),
        unseen=_ALL_CARDS - sum([1 << card for card in seen if card > 0]),
        nobles=view.nobles,
        seats=tuple([_seat(hand, model) for hand in view.hands if not hand.out]),
        mover=0 if view.over else view.playing.index(view.mover),
        round=view.round,
        passes=view.passes,
        goal_reached=any(map(model.module.reached_goal, view.hands)),
        over=view.over,
    )


def _seat(hand: Hand, model: ModuleModel) -> Seat:
    progress = model.progress(hand)
    return Seat(pack(hand.tokens), pack(hand.bonuses), hand.points, hand.reserved, len(hand.nobles), progress)


def random_deck_order(rng: Random) -> DeckOrder:
    return [rng.sample(deck, len(deck)) for deck in DECKS]


def hides_cards(position: Position) -> bool:
    return min(position.table) < 0 or any(min(seat.reserved, default=0) < 0 for seat in position.seats)


def reveal(position: Position, order: DeckOrder) -> Position:
    """Replace each hidden card on the table or in a hand with the first unseen card of its level in `order`."""
    unseen = position.unseen

    def face_up(card: int) -> int:
        nonlocal unseen
        if card < 0:
            card = next(candidate for candidate in order[-card - 1] if unseen >> candidate & 1)
            unseen -= 1 << card
        return card

    table = tuple(map(face_up, position.table))
    seats = tuple([Seat(*seat[:3], tuple(map(face_up, seat.reserved)), *seat[4:]) for seat in position.seats])
    return position._replace(table=table, seats=seats, unseen=unseen)


def winners(position: Position) -> list[int]:
    """Return the seats that win if the game ends here."""
    tie_break = 0 if position.rules.ties_are_shared else -1
    standings = [
        (seat.progress >= WINNING_POINTS, seat.points, tie_break * size(seat.bonuses)) for seat in position.seats
    ]
    return [seat for seat, standing in enumerate(standings) if standing == max(standings)]
