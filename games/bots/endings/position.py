"""A position as the solver sees it. The attacker, whose win is to be proved, is seat 0; the rivals follow in turn."""

from typing import NamedTuple

from games.engine import NOBLES, Hand, RuleSet, State
from games.engine.state import ROUND_LIMIT, WINNING_POINTS

from ..packed_piles import Pile, pack
from .card_sets import ALL_CARDS, CardSet, set_of

ATTACKER = 0
GAME_OVER = -1  # in place of the mover
NOBLE_POINTS = max(noble.points for noble in NOBLES.values())  # the same for all
_DEMAND = {number: pack(noble.demand) for number, noble in NOBLES.items()}

Levels = tuple[int, ...]
"""The level of each of some cards whose faces are not known."""


class Seat(NamedTuple):
    tokens: Pile
    bonuses: Pile
    points: int
    bought: int  # how many cards
    reserved: CardSet
    hidden: Levels  # the other reserved cards


class Position(NamedTuple):
    bank: Pile
    table: CardSet
    unturned: Levels  # places on the table whose new card has not been chosen yet
    decks: tuple[int, ...]  # how many cards each has
    unseen: CardSet  # what a hidden card could be
    nobles: tuple[Pile, ...]  # their demands
    seats: tuple[Seat, ...]  # without those that have left
    mover: int
    rounds_left: int  # at most, after this one
    passes: int
    cautious: bool  # new cards stay unturned: the attacker cannot touch them, and a rival may buy them as any card


class Setting(NamedTuple):
    """Holds what stays the same throughout a search."""

    rules: RuleSet
    last_seat: int  # the seat that ends a round
    decks: tuple[tuple[int, ...], ...]  # in draw order; a view has minus the level for each card
    shared_wins_count: bool


def setting_of(state: State, attacker: int, shared_wins_count: bool) -> Setting:
    return Setting(state.rules, sum(seat > attacker for seat in state.playing), state.decks, shared_wins_count)


def position_of(state: State, attacker: int) -> Position:
    playing = state.playing
    first = playing.index(attacker)
    order = playing[first:] + playing[:first]
    seen = table = set_of(state.table)
    for hand in state.hands:
        seen |= set_of(hand.cards + hand.reserved)
    return Position(
        bank=pack(state.bank),
        table=table,
        unturned=_hidden_levels(state.table),
        decks=tuple(map(len, state.decks)),
        unseen=ALL_CARDS & ~seen,
        nobles=tuple([_DEMAND[noble] for noble in state.nobles]),
        seats=tuple([_seat_of(state.hands[seat]) for seat in order]),
        mover=GAME_OVER if state.over else order.index(state.mover),
        rounds_left=0 if max(state.points) >= WINNING_POINTS else ROUND_LIMIT - state.round,
        passes=state.passes,
        cautious=False,
    )


def _seat_of(hand: Hand) -> Seat:
    reserves = set_of(hand.reserved), _hidden_levels(hand.reserved)
    return Seat(pack(hand.tokens), pack(hand.bonuses), hand.points, len(hand.cards), *reserves)


def _hidden_levels(cards: tuple[int, ...]) -> Levels:
    return tuple([-card for card in cards if card < 0])


def attacker_has_won(position: Position, setting: Setting) -> bool:
    """Tell whether the attacker wins if the game ends here."""
    tie_break = 0 if setting.rules.ties_are_shared else -1
    own, *others = [(seat.points, tie_break * seat.bought) for seat in position.seats]
    return own >= max(others) if setting.shared_wins_count else own > max(others)


def turns_at_most(position: Position, setting: Setting) -> int:
    """Return how many more turns the attacker can have before the game must end."""
    return position.rounds_left + (not ATTACKER < position.mover <= setting.last_seat)


def turns_before_last(position: Position, seat: int, turns: int) -> int:
    """Return how many turns `seat` has before the last of the attacker's `turns`."""
    return turns if ATTACKER < position.mover <= seat else turns - 1


def free_reserves(seat: Seat, rules: RuleSet) -> int:
    """Return how many more cards the seat may reserve. With no limit, that is more than any search uses."""
    if rules.reserve_limit is None:
        return ROUND_LIMIT
    return max(0, rules.reserve_limit - seat.reserved.bit_count() - len(seat.hidden))
