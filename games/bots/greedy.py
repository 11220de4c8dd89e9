"""The baseline bot: it buys its best affordable card, or else takes tokens toward the nearest one."""

from functools import cache

from games.engine import CARDS, Buy, Move, Take, Tokens, View, legal_moves
from games.engine.gems import minus, plus
from games.engine.prices import price, shortfall


def greedy_move(view: View) -> Move:
    """Choose the baseline move. It buys by most points, then lowest price, and reserves only as a last resort."""
    hand, moves = view.hands[view.mover], legal_moves(view)
    if purchases := [move for move in moves if isinstance(move, Buy)]:
        return max(purchases, key=lambda buy: (CARDS[buy.card].points, -sum(price(hand, buy.card))))
    cards = [card for card in (*view.table, *hand.reserved) if card in CARDS]

    @cache
    def distances(tokens: Tokens) -> list[tuple[int, int]]:
        """Return a sort key for holding `tokens`: the shortfall for the nearest card, with the others breaking ties."""
        new_hand = hand._replace(tokens=tokens)
        return sorted((shortfall(new_hand, card, view.rules), -CARDS[card].points) for card in cards)

    takes = [move for move in moves if isinstance(move, Take)]
    return min(
        takes, key=lambda take: distances(minus(plus(hand.tokens, take.tokens), take.returned)), default=moves[0]
    )
