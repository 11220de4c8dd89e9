"""A table as one viewer sees it, laid out for a page or a mail. It is made from the view alone."""

from dataclasses import dataclass
from datetime import datetime

from games.core.loaded_game import LoadedGame
from games.engine import CARDS, NOBLES, Hand, Noble, Tokens, View, view, winners
from games.engine.cards import LEVELS
from games.engine.gems import NO_TOKENS
from games.engine.prices import missing_bonuses, missing_tokens, price, shortfall
from games.engine.view import open_view


@dataclass(frozen=True, slots=True)
class ShownCard:
    number: int  # 0 where it is face down
    level: int
    bonus: int = 0
    points: int = 0
    cost: Tokens = NO_TOKENS
    # For the viewer, if they have a seat
    price: Tokens = NO_TOKENS
    lack: Tokens = NO_TOKENS  # before gold
    shortfall: int | None = None  # after gold

    @property
    def affordable(self) -> bool:
        return self.shortfall == 0


@dataclass(frozen=True, slots=True)
class Row:
    level: int
    cards: list[ShownCard | None]  # None: an empty place
    deck: int  # cards left


@dataclass(frozen=True, slots=True)
class ShownNoble:
    noble: Noble
    lacks: list[Tokens]  # by seat, the cards still to buy


@dataclass(frozen=True, slots=True)
class ShownSeat:
    number: int
    name: str
    hand: Hand
    reserved: list[ShownCard]
    is_viewer: bool
    to_move: bool
    won: bool
    bot: str
    stand_in: bool
    unreachable: bool
    away_until: datetime | None


@dataclass(frozen=True, slots=True)
class Board:
    view: View
    position: int
    rows: list[Row]  # level 3 first
    nobles: list[ShownNoble]
    seats: list[ShownSeat]
    viewer: ShownSeat | None


def build_board(loaded: LoadedGame, viewer: int | None, now: datetime, position: int | None = None) -> Board:
    """The table after `position` entries, as seat `viewer` could see it then. A finished game opens up."""
    position = loaded.game.position if position is None else position
    state = loaded.history.states[position]
    seen = open_view(state) if loaded.state.over else view(state, viewer)
    mine = None if viewer is None or seen.hands[viewer].out else seen.hands[viewer]
    won, current = winners(seen), position == loaded.game.position and not seen.over
    seats = [
        ShownSeat(
            number=seat.number,
            name=name,
            hand=hand,
            reserved=[_shown(card, mine if seat.number == viewer else None) for card in hand.reserved],
            is_viewer=seat.number == viewer,
            to_move=seat.number == seen.mover and not seen.over,
            won=seat.number in won,
            bot=seat.bot,
            stand_in=current and seat.stand_in,
            unreachable=current and not hand.out and seat.player is not None and not seat.player.reachable,
            away_until=seat.player.away_until if current and seat.player and seat.player.is_away(now) else None,
        )
        for seat, name, hand in zip(loaded.seats, loaded.names, seen.hands, strict=True)
    ]
    rows = [
        Row(level, [_shown(card, mine) if card else None for card in seen.row(level)], len(seen.decks[level - 1]))
        for level in reversed(LEVELS)
    ]
    nobles = [ShownNoble(NOBLES[noble], [missing_bonuses(hand, noble) for hand in seen.hands]) for noble in seen.nobles]
    return Board(seen, position, rows, nobles, seats, None if viewer is None else seats[viewer])


def _shown(card: int, buyer: Hand | None) -> ShownCard:
    if card < 0:
        return ShownCard(0, level=-card)
    if buyer is None:
        return ShownCard(*CARDS[card])
    return ShownCard(*CARDS[card], price(buyer, card), missing_tokens(buyer, card), shortfall(buyer, card))
