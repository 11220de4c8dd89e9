"""A move as one integer: its kind, card, noble and extra token, and the change in each of the mover's piles."""

from games.engine import Buy, Move, Pass, Reserve, ReserveDeck, Take, View, play
from games.engine.gems import minus
from games.engine.legal import base_moves, completions

from .compiling import helper

TAKE, BUY, RESERVE, RESERVE_DECK, PASS = range(5)
_KINDS = {Take: TAKE, Buy: BUY, Reserve: RESERVE, ReserveDeck: RESERVE_DECK, Pass: PASS}
_NO_CHANGE = 0x888888  # four bits a gem, offset by 8 so that a pile can shrink
_CARD_SHIFT, _KIND_SHIFT, _TAKEN_SHIFT, _NOBLE_SHIFT = 24, 31, 34, 37


@helper
def move_code(kind: int, card: int) -> int:
    """Return a move that changes no pile; add or subtract `one_token`. For RESERVE_DECK, `card` is the level."""
    return _NO_CHANGE | card << _CARD_SHIFT | kind << _KIND_SHIFT


@helper
def one_token(gem: int) -> int:
    return 1 << 4 * gem


@helper
def token_after_purchase(gem: int) -> int:
    """Return what to add to a purchase that takes this token. The piles' change alone would not tell it from paying."""
    return one_token(gem) + (gem + 1 << _TAKEN_SHIFT)


@helper
def taken_after_purchase(move: int) -> int:
    """Return the gem that a purchase takes, or -1."""
    return (move >> _TAKEN_SHIFT & 7) - 1


@helper
def change_in(move: int, gem: int) -> int:
    return (move >> 4 * gem & 15) - 8


@helper
def card_of(move: int) -> int:
    return move >> _CARD_SHIFT & 127


@helper
def kind_of(move: int) -> int:
    return move >> _KIND_SHIFT & 7


@helper
def noble_of(move: int) -> int:
    """Return the noble that the move chooses, or 0 to leave the choice to `make_move`."""
    return move >> _NOBLE_SHIFT


def encode(view: View, move: Move) -> int:
    """Return the code of a legal move. Two takes that differ only in tokens that go straight back have one code."""
    changes = minus(play(view, move).hands[view.mover].tokens, view.hands[view.mover].tokens)
    tokens = sum(change * one_token(gem) for gem, change in enumerate(changes))
    if isinstance(move, Buy) and any(move.taken):
        tokens += move.taken.index(1) + 1 << _TAKEN_SHIFT
    return _bare_code(move) + tokens + ((move.noble or 0) << _NOBLE_SHIFT)


def decode(view: View, code: int, nobles_left: int) -> Move:
    """Return the plainest legal move with this code. `nobles_left` is the board's after it, and gives any choice."""
    kind_and_card = move_code(kind_of(code), card_of(code))
    gains = [max(0, change_in(code, gem)) for gem in range(6)]
    bases = [move for move in base_moves(view) if _bare_code(move) == kind_and_card]
    if kind_of(code) == TAKE:
        takes = [take for take in bases if isinstance(take, Take) and min(minus(take.tokens, tuple(gains))) >= 0]
        bases = [*sorted(takes, key=lambda take: sum(take.tokens))]
    return next(
        move
        for base in bases
        for move in completions(view, base)
        if not (move.noble and nobles_left >> move.noble & 1)
        and encode(view, move) % (1 << _NOBLE_SHIFT) == code % (1 << _NOBLE_SHIFT)
    )


def _bare_code(move: Move) -> int:
    card = move.card if isinstance(move, Buy | Reserve) else move.level - 1 if isinstance(move, ReserveDeck) else 0
    return move_code(_KINDS[type(move)], card)
