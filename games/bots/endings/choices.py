"""The steps that the search must try: all but those that cannot win, or that another step does as well as."""

from games.engine import CARDS

from ..packed_piles import ONE_OF, Pile, beyond
from .card_sets import COST, CardSet, affordable, cards_in, worth
from .hopes import Plan, plans_served
from .position import ATTACKER, NOBLE_POINTS, Position, Setting
from .reach import noble_visits, nobles_within
from .steps import BUY, TAKE, Step, passes, purchases, reserve_changes, reserves
from .token_changes import TOKENS_A_TURN, Change, coloured, payments, takes


def attacks(position: Position, plans: tuple[Plan, ...], setting: Setting) -> list[Step]:
    """List the attacker's steps, without the takes and reserves that serve no plan."""
    steps, tokens = purchases(position), position.seats[ATTACKER].tokens
    if plans[0].takes:
        served = {change: plans_served(plans, tokens + change) for change in takes(position.bank, tokens)}
        useful = sorted(filter(served.__getitem__, served), key=served.__getitem__, reverse=True)
        steps += [(TAKE, 0, change) for change in useful]
        changes = reserve_changes(position, setting)
        steps += reserves(position, tuple([change for change in changes if plans_served(plans, tokens + change)]))
    return steps + passes(position, setting)


def last_purchases(position: Position, target: int, setting: Setting) -> list[Step]:
    """List the purchases with which the attacker's last turn reaches `target` points."""
    attacker, nobles = position.seats[ATTACKER], position.nobles
    visits = noble_visits(setting.rules, nobles, 1)
    gap = target - attacker.points
    cards = (position.table | attacker.reserved) & worth(
        gap - NOBLE_POINTS * nobles_within(nobles, attacker.bonuses, 1)
    )
    # The payment matters only if it could leave an answering rival with no token to take.
    variants = 1 if coloured(position.bank) > TOKENS_A_TURN * (setting.last_seat - 1) else None
    steps = []
    for card in cards_in(cards & affordable(attacker.tokens + attacker.bonuses)):
        _, _, bonus, points, _ = CARDS[card]
        if points + NOBLE_POINTS * min(visits, nobles_within(nobles, attacker.bonuses + ONE_OF[bonus], 0)) >= gap:
            ways = payments(attacker.tokens, beyond(COST[card], attacker.bonuses))
            steps += [(BUY, card, payment) for payment in ways[:variants]]
    return steps


def defences(position: Position, setting: Setting) -> list[Step]:
    """List all of a rival's steps."""
    return [
        *purchases(position),
        *reserves(position, reserve_changes(position, setting)),
        *[(TAKE, 0, change) for change in takes(position.bank, position.seats[position.mover].tokens)],
        *passes(position, setting),
    ]


def late_defences(position: Position, turns: int, target: int, setting: Setting) -> list[Step]:
    """List a rival's steps when the attacker needs no more tokens, and no other rival has a turn to spend any in.

    Then the tokens matter in only two ways: for the cards with which this rival's answer could reach `target`
    points, and for whether the bank runs out. So of the takes and returns that agree in both, one is enough.
    """
    seat = position.seats[position.mover]
    later_turns = len(position.seats) - 1 - position.mover + (setting.last_seat if turns else 0)
    threats = 0
    if turns and position.mover <= setting.last_seat:
        threats = worth(target - seat.points - NOBLE_POINTS * nobles_within(position.nobles, seat.bonuses, 1))
        threats &= position.table | seat.reserved | position.unseen

    def strongest(changes: tuple[Change, ...]) -> tuple[Change, ...]:
        safe = [change for change in changes if coloured(position.bank - change) > TOKENS_A_TURN * (later_turns - 1)]
        risky = [change for change in changes if change not in safe] if len(safe) < len(changes) else []
        return (*_strongest(safe, seat.tokens + seat.bonuses, threats), *risky)

    return [
        *purchases(position),
        *reserves(position, strongest(reserve_changes(position, setting))),
        *[(TAKE, 0, change) for change in strongest(takes(position.bank, seat.tokens))],
        *passes(position, setting),
    ]


def _strongest(changes: list[Change], means: Pile, threats: CardSet) -> list[Change]:
    """Keep one change for each set of `threats` that it pays for, unless another change pays for those and more."""
    if not threats or len(changes) < 2:
        return changes[:1]
    by_cards = {affordable(means + change) & threats: change for change in changes}
    return [
        change for cards, change in by_cards.items() if not any(cards & other == cards != other for other in by_cards)
    ]
