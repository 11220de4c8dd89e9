"""Builds the cards, nobles, cities, posts and seats that a page or a mail shows, from only what its viewer may see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from games.core.loaded_game import LoadedGame
from games.engine import CARDS, NOBLES, Demand, Hand, Noble, RuleSet, Tokens, View, view, winners
from games.engine.cards import LEVELS
from games.engine.gems import NO_TOKENS
from games.engine.modules import module_of
from games.engine.prices import missing_bonuses, missing_tokens, price, shortfall
from games.engine.view import open_view

from .presence import is_at_table


@dataclass(frozen=True, slots=True)
class ShownCard:
    """A card to display, with what it would cost the viewer."""

    number: int  # 0 where it is face down
    level: int
    bonus: int = 0
    points: int = 0
    cost: Tokens = NO_TOKENS
    # For the viewer, if they have a seat
    price: Tokens = NO_TOKENS  # the cost after their bonuses
    lack: Tokens = NO_TOKENS  # the tokens that they lack, not counting their gold
    shortfall: int | None = None  # how many they still lack after spending gold

    @property
    def affordable(self) -> bool:
        return self.shortfall == 0


@dataclass(frozen=True, slots=True)
class Row:
    """The face-up cards of one level, and the size of its deck."""

    level: int
    cards: list[ShownCard | None]  # None: an empty place
    deck: int  # cards left


@dataclass(frozen=True, slots=True)
class ShownNoble:
    noble: Noble
    lacks: list[Tokens]  # by seat, the cards still to buy


@dataclass(frozen=True, slots=True)
class ShownObjective:
    """A city or a trading post, with how near each seat is to it."""

    number: int
    demand: Demand
    lacks: list[Demand]  # by seat
    met_by: list[int]  # the seats that meet the city, or hold the post

    def nearest_colour(self, hand: Hand) -> int | None:
        """Return the hand's best colour for a demand of "one other colour", or None until it has such a card."""
        if not self.demand.other:
            return None
        gem = self.demand.other_colours(hand)[0]
        return gem if hand.bonuses[gem] else None


@dataclass(frozen=True, slots=True)
class ShownSeat:
    number: int
    name: str
    hand: Hand
    reserved: list[ShownCard]
    is_viewer: bool
    to_move: bool
    won: bool
    bot: str = ""
    stand_in: bool = False
    unreachable: bool = False
    at_table: bool = False  # a rival who is present now; spectators are not told
    away_until: datetime | None = None


@dataclass(frozen=True, slots=True)
class Board:
    """Everything that is displayed of a game at one position, for one viewer."""

    view: View
    position: int
    rows: list[Row]  # level 3 first
    nobles: list[ShownNoble]
    seats: list[ShownSeat]
    viewer: ShownSeat | None
    objectives: list[ShownObjective]  # the cities or the trading posts; `view.rules.module` says which

    @property
    def has_nobles(self) -> bool:
        return module_of(self.view.rules).has_nobles

    def names_of(self, seats: Sequence[int]) -> list[str]:
        return [self.seats[seat].name for seat in seats]

    def initials_of(self, seats: Sequence[int]) -> list[str]:
        """Return a short mark for each of these seats but the viewer's."""
        return [self._initial(seat) for seat in seats if not self.seats[seat].is_viewer]

    def _initial(self, seat: int) -> str:
        """Return the letter or two that tell a rival from the viewer's other rivals, or else their place from 1."""
        others = [each.name for each in self.seats if each.number != seat and not each.is_viewer]
        for length in (1, 2):
            initial = self.seats[seat].name[:length].capitalize()
            if all(name[:length].capitalize() != initial for name in others):
                return initial
        return str(seat + 1)


def build_board(
    loaded: LoadedGame, viewer: int | None, now: datetime, position: int | None = None, buyer: Hand | None = None
) -> Board:
    """Return the board after `position` entries, as seat `viewer` (None for a spectator) could see it then.

    Once the game is over, hidden cards are shown too. Prices are for `buyer`, if given, and else for the viewer.
    """
    position = loaded.game.position if position is None else position
    state = loaded.history.states[position]
    seen = open_view(state) if loaded.state.over else view(state, viewer)
    board = board_of_view(seen, loaded.names, viewer, position, buyer)
    current = position == loaded.game.position and not seen.over
    seats = [
        replace(
            shown,
            bot=seat.bot,
            stand_in=current and seat.stand_in,
            unreachable=current and not shown.hand.out and seat.player is not None and not seat.player.reachable,
            at_table=viewer not in (None, seat.number) and is_at_table(seat, now),
            away_until=seat.player.away_until if current and seat.player and seat.player.is_away(now) else None,
        )
        for seat, shown in zip(loaded.seats, board.seats, strict=True)
    ]
    return replace(board, seats=seats, viewer=None if viewer is None else seats[viewer])


def board_of_view(
    seen: View, names: Sequence[str], viewer: int | None, position: int = 0, buyer: Hand | None = None
) -> Board:
    """Return the board of any position, which need not belong to a stored game."""
    own_hand = None if viewer is None or seen.hands[viewer].out else buyer or seen.hands[viewer]
    won = winners(seen)
    seats = [
        ShownSeat(
            number=number,
            name=name,
            hand=hand,
            reserved=[_shown_card(card, own_hand if number == viewer else None, seen.rules) for card in hand.reserved],
            is_viewer=number == viewer,
            to_move=number == seen.mover and not seen.over,
            won=number in won,
        )
        for number, (name, hand) in enumerate(zip(names, seen.hands, strict=True))
    ]
    rows = [
        Row(
            level,
            [_shown_card(card, own_hand, seen.rules) if card else None for card in seen.row(level)],
            len(seen.decks[level - 1]),
        )
        for level in reversed(LEVELS)
    ]
    nobles = [ShownNoble(NOBLES[noble], [missing_bonuses(hand, noble) for hand in seen.hands]) for noble in seen.nobles]
    objectives = [
        ShownObjective(
            number,
            demand,
            [demand.lack(hand) for hand in seen.hands],
            [seat for seat, hand in enumerate(seen.hands) if demand.is_met_by(hand)],
        )
        for number, demand in seen.objectives.items()
    ]
    return Board(seen, position, rows, nobles, seats, None if viewer is None else seats[viewer], objectives)


def _shown_card(card: int, buyer: Hand | None, rules: RuleSet) -> ShownCard:
    if card < 0:
        return ShownCard(0, level=-card)
    if buyer is None:
        return ShownCard(*CARDS[card])
    return ShownCard(*CARDS[card], price(buyer, card), missing_tokens(buyer, card), shortfall(buyer, card, rules))
