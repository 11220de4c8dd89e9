"""An upper bound on what a seat can score, found by letting it play alone with a full bank and no token limit."""

from collections.abc import Iterator
from functools import lru_cache

from games.engine import CARDS, RuleSet

from ..packed_piles import GOLD_SHIFT, ONE_OF, Pile, beyond, size
from .card_sets import COST, ONLY, CardSet, affordable, cards_in, most_points, worth
from .position import NOBLE_POINTS, Seat
from .token_changes import TOKENS_A_TURN, gold_needed


def noble_visits(rules: RuleSet, nobles: tuple[Pile, ...], turns: int) -> int:
    """Return how many nobles can come to one seat in this many turns."""
    return len(nobles) if rules.nobles_come_together and turns else turns


@lru_cache(maxsize=1 << 13)
def nobles_within(nobles: tuple[Pile, ...], bonuses: Pile, cards: int) -> int:
    """Count the nobles for which `bonuses` lack at most this many cards."""
    return sum([size(beyond(noble, bonuses)) <= cards for noble in nobles])


def total_prices(
    seat: Seat, cards: CardSet, nobles: tuple[Pile, ...], visits: int, target: int, buys: int, takes: int
) -> Iterator[Pile]:
    """Yield the total price of each series of `buys` cards that brings `target` points and that `takes` turns fund.

    The takes come first, since with no token limit no other order is better. At most `visits` nobles come.
    """
    tokens, gold = seat.tokens, seat.tokens >> GOLD_SHIFT

    def extend(cards: CardSet, bonuses: Pile, points: int, spent: Pile, buys: int) -> Iterator[Pile]:
        gap = target - points - NOBLE_POINTS * min(visits, nobles_within(nobles, bonuses, buys))
        if not buys:
            if gap <= 0:
                yield spent
            return
        slack = TOKENS_A_TURN * takes - size(beyond(spent, tokens))
        means = bonuses + beyond(tokens, spent)
        cards &= affordable(means, slack + buys - 1)  # each earlier purchase may take one token off the price
        cards &= worth(gap - most_points(cards) * (buys - 1))
        for card in cards_in(cards & affordable(means, slack)):
            total = spent + beyond(COST[card], bonuses)
            if gold_needed(beyond(total, tokens), takes) <= gold:
                _, _, bonus, card_points, _ = CARDS[card]
                yield from extend(cards - ONLY[card], bonuses + ONE_OF[bonus], points + card_points, total, buys - 1)

    return extend(cards, seat.bonuses, seat.points, 0, buys)


def may_score(
    seat: Seat, cards: CardSet, nobles: tuple[Pile, ...], visits: int, target: int, buys: int, takes: int
) -> bool:
    """Tell whether `total_prices` yields anything."""
    return next(total_prices(seat, cards, nobles, visits, target, buys, takes), None) is not None
