"""The baseline bot: it buys its best affordable card, or else takes tokens toward the nearest one."""

from functools import cache

from games.engine import CARDS, Buy, Hand, Move, Take, Tokens, View, legal_moves, play
from games.engine.gems import minus, plus
from games.engine.prices import price, shortfall

from .candidates import thrifty_completions


def greedy_move(view: View) -> Move:
    """Choose the baseline move. It buys by most points, then lowest price, and reserves only as a last resort."""
    hand, moves = view.hands[view.mover], legal_moves(view)
    if purchases := [move.card for move in moves if isinstance(move, Buy)]:
        return _purchase(view, max(purchases, key=lambda card: (CARDS[card].points, -sum(price(hand, card)))))

    @cache
    def distances(tokens: Tokens) -> list[tuple[int, int]]:
        return _distances(view, hand._replace(tokens=tokens))

    takes = [move for move in moves if isinstance(move, Take)]
    return min(
        takes, key=lambda take: distances(minus(plus(hand.tokens, take.tokens), take.returned)), default=moves[0]
    )


def _purchase(view: View, card: int) -> Move:
    """Buy the card. If a token comes with it, take the one toward the nearest card that is left."""
    first, *others = moves = thrifty_completions(view, Buy(card))
    if not others:
        return first
    after = {move: View(play(view, move)) for move in moves}
    return min(moves, key=lambda move: _distances(after[move], after[move].hands[view.mover]))


def _distances(view: View, hand: Hand) -> list[tuple[int, int]]:
    """Return a sort key for a hand: the shortfall for the nearest card, with the others breaking ties."""
    cards = [card for card in (*view.table, *hand.reserved) if card in CARDS]
    return sorted((shortfall(hand, card, view.rules), -CARDS[card].points) for card in cards)
