"""Small calculations that the mail templates call. jinja.py offers them as filters and globals."""

import re

from games.engine import Tokens
from games.engine.prices import thrifty_payment
from games.play.board import Board, ShownCard, ShownSeat
from games.text import _, bidi_isolate, digits

from .glance import clip
from .table_context import TableContext

# By gem. No client draws one of these as an emoji. Only white is hollow, which no recolouring can change.
GEM_SYMBOLS = "◇●■▲⬢★"
ONE_COLOUR = "≡"  # stands for a city's cards of any one colour
_MAX_HEADER_TITLE, _MAX_BARE_TITLE = 46, 24  # characters
_ID_TAG = re.compile(r" \[id\d+\]$")
_GEMS_IN_A_LINE = 3  # of a card's cost


def gem_counts(tokens: Tokens) -> str:
    """Return a pile in symbols, as in "●3 ▲1"."""
    return digits(" ".join([f"{GEM_SYMBOLS[gem]}{count}" for gem, count in enumerate(tokens) if count]))


def round_and_code(table: TableContext, code: str) -> str:
    """Return the line under a game's name in a digest. A digest of one game gives no code."""
    line = "• " + _("Round {round}", round=table.board.view.round) + "."
    return f"{line} {_('Its code is “{code}”.', code=code)}" if code else line


def subtitle(table: TableContext) -> str:
    """Return the game's name and round. Rivals who would need a second line are left to the scores below it."""
    fits = table.own_title or len(table.title) <= _MAX_HEADER_TITLE
    game = table.title if fits else _("Splendor ({code})", code=table.code)
    return _("{game} · round {round}", game=game, round=table.board.view.round)


def bare_title(table: TableContext, code: str) -> str:
    """Return a game's name for a digest that has no room for more."""
    title = clip(table.own_title, _MAX_BARE_TITLE)
    return _("{title} ({code})", title=title, code=code) if title else _("Splendor ({code})", code=code)


def button_label(offer: str) -> str:
    """Return an offer without the id that ends a challenge, which on a button would be taken for a rung."""
    return bidi_isolate(_ID_TAG.sub("", offer))


def has_long_cost(cards: list[ShownCard | None]) -> bool:
    """Return whether a card's cost takes two lines, so that the others must leave room to stay level with it."""
    return any(card and len(card.cost) - card.cost.count(0) > _GEMS_IN_A_LINE for card in cards)


def scores_in_words(table: TableContext) -> str:
    """Return a sentence such as "Points: you 12, Ben 9."."""
    names = [_("you"), *(bidi_isolate(table.names[seat.number]) for seat in table.seats[1:])]
    scores = [f"{name} {digits(seat.hand.points)}" for name, seat in zip(names, table.seats, strict=True)]
    left = _("left the game")
    scores = [f"{score} ({left})" if seat.hand.out else score for score, seat in zip(scores, table.seats, strict=True)]
    return _("Points: {scores}.", scores=_(", ").join(scores))


def drawn_reserves(seat: ShownSeat, most: int) -> tuple[list[ShownCard], tuple[int, ...]]:
    """Return the seat's visible reserved cards to draw, and the numbers of the others. Those in reach are drawn."""
    cards = [card for card in seat.reserved if card.number]
    if len(cards) > most:
        cards.sort(key=lambda card: (card.shortfall or 0, -card.points))
    return cards[:most], tuple(card.number for card in cards[most:])


def payment(card: ShownCard, board: Board) -> Tokens:
    """Return the tokens with which the reader would pay for a card that they can afford."""
    assert board.viewer
    return thrifty_payment(board.viewer.hand, card.number, board.view.rules)


def face_down_levels(seat: ShownSeat) -> tuple[int, ...]:
    """Return the levels of the seat's reserved cards that the reader cannot see."""
    return tuple(sorted(card.level for card in seat.reserved if not card.number))
