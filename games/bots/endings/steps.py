"""The solver's copy of the rules: every legal move, once for each distinct result, and the position after it."""

from games.engine import CARDS, GOLD
from games.engine.cards import LEVELS
from games.engine.state import WINNING_POINTS

from ..packed_piles import GOLD_SHIFT, ONE_OF, beyond
from .card_sets import COST, OF_LEVEL, ONLY, CardSet, affordable, cards_in
from .position import ATTACKER, GAME_OVER, NOBLE_POINTS, Levels, Position, Seat, Setting, free_reserves
from .token_changes import Change, gains, payments, takes

TAKE, BUY, BUY_HIDDEN, BUY_UNTURNED, RESERVE, RESERVE_UNTURNED, RESERVE_DECK, PASS = range(8)

Step = tuple[int, int, Change]
"""A move's kind, its card (for RESERVE_UNTURNED and RESERVE_DECK a level), and what it does to the mover's tokens."""


def purchases(position: Position) -> list[Step]:
    """List the mover's purchases. A rival may buy a hidden or unturned card as any unseen card of its level."""
    seat = position.seats[position.mover]
    sources = [(BUY, position.table | seat.reserved)]
    if position.mover != ATTACKER:
        sources += [
            (BUY_HIDDEN, unseen_of(position, seat.hidden)),
            (BUY_UNTURNED, unseen_of(position, position.unturned)),
        ]
    within_means = affordable(seat.tokens + seat.bonuses)
    return [
        (kind, card, payment)
        for kind, cards in sources
        for card in cards_in(cards & within_means)
        for payment in payments(seat.tokens, beyond(COST[card], seat.bonuses))
    ]


def reserve_changes(position: Position, setting: Setting) -> tuple[Change, ...]:
    """Return what a reserve can do to the mover's tokens, or nothing if the mover may not reserve."""
    seat, limit = position.seats[position.mover], setting.rules.gold_limit
    if not free_reserves(seat, setting.rules):
        return ()
    gets_gold = position.bank >> GOLD_SHIFT and (limit is None or seat.tokens >> GOLD_SHIFT < limit)
    return gains(seat.tokens, ONE_OF[GOLD] if gets_gold else 0)


def reserves(position: Position, changes: tuple[Change, ...]) -> list[Step]:
    if not changes:
        return []
    targets = [(RESERVE, card) for card in cards_in(position.table)]
    if position.mover != ATTACKER:
        targets += [(RESERVE_UNTURNED, level) for level in LEVELS if level in position.unturned]
    targets += [(RESERVE_DECK, level) for level in LEVELS if position.decks[level - 1]]
    return [(kind, target, change) for change in changes for kind, target in targets]


def passes(position: Position, setting: Setting) -> list[Step]:
    """Return the pass if it is legal: for the attacker whatever the hidden cards are, for a rival with some."""
    seat = position.seats[position.mover]
    if takes(position.bank, seat.tokens):
        return []
    within_means, unknown = affordable(seat.tokens + seat.bonuses), seat.hidden + position.unturned
    may_reserve = free_reserves(seat, setting.rules) and (position.table or position.unturned)
    if may_reserve or (position.table | seat.reserved) & within_means or (unknown and position.mover == ATTACKER):
        return []
    too_dear = position.unseen & ~within_means
    possible = all((too_dear & OF_LEVEL[level]).bit_count() >= unknown.count(level) for level in unknown)
    return [(PASS, 0, 0)] if possible else []


def unseen_of(position: Position, levels: Levels) -> CardSet:
    cards = 0
    for level in levels:
        cards |= OF_LEVEL[level]
    return cards & position.unseen


def play_step(position: Position, step: Step, setting: Setting) -> list[Position]:
    """Return the position after `step`, or one for each noble that the mover may choose."""
    bank, table, unturned, decks, unseen, nobles, seats, mover, rounds_left, passes, cautious = position
    tokens, bonuses, points, bought, reserved, hidden = seats[mover]
    kind, card, change = step
    drawn_level = 0
    if kind in (BUY, BUY_HIDDEN, BUY_UNTURNED):
        _, level, bonus, card_points, _ = CARDS[card]
        bonuses, points, bought = bonuses + ONE_OF[bonus], points + card_points, bought + 1
        if kind == BUY_HIDDEN:
            hidden, unseen = _without(hidden, level), unseen - ONLY[card]
        elif kind == BUY_UNTURNED:
            unturned, unseen, drawn_level = _without(unturned, level), unseen - ONLY[card], level
        elif reserved & ONLY[card]:
            reserved -= ONLY[card]
        else:
            table, drawn_level = table - ONLY[card], level
    elif kind == RESERVE:
        table, reserved, drawn_level = table - ONLY[card], reserved + ONLY[card], CARDS[card].level
    elif kind == RESERVE_UNTURNED:
        unturned, hidden, drawn_level = _without(unturned, card), (*hidden, card), card
    elif kind == RESERVE_DECK:
        drawn_level = card

    if drawn_level and (left := decks[drawn_level - 1]):
        drawn = setting.decks[drawn_level - 1][-left]
        decks = (*decks[: drawn_level - 1], left - 1, *decks[drawn_level:])
        known, unknown = (ONLY[drawn], ()) if drawn > 0 else (0, (drawn_level,))
        unseen -= known
        if kind == RESERVE_DECK:
            reserved, hidden = reserved + known, hidden + unknown
        else:
            table, unturned = table + known, unturned + unknown

    nobles_left = [nobles]
    if due := [noble for noble in nobles if not beyond(noble, bonuses)]:
        visits = [due] if setting.rules.nobles_come_together else [[noble] for noble in due]
        points += NOBLE_POINTS * len(visits[0])
        nobles_left = [tuple([noble for noble in nobles if noble not in visit]) for visit in visits]

    seats = (*seats[:mover], Seat(tokens + change, bonuses, points, bought, reserved, hidden), *seats[mover + 1 :])
    passes = passes + 1 if kind == PASS else 0
    if points >= WINNING_POINTS:
        rounds_left = 0
    ends_round = mover == setting.last_seat
    if passes >= len(seats) or (ends_round and not rounds_left):
        mover = GAME_OVER
    else:
        mover, rounds_left = (mover + 1) % len(seats), rounds_left - ends_round
    return [
        Position(bank - change, table, unturned, decks, unseen, nobles, seats, mover, rounds_left, passes, cautious)
        for nobles in nobles_left
    ]


def turn_up(position: Position, card: int) -> Position:
    """Show `card` in the first unturned place or, if there is none, as the attacker's first hidden card."""
    unseen = position.unseen - ONLY[card]
    if position.unturned:
        return position._replace(table=position.table + ONLY[card], unturned=position.unturned[1:], unseen=unseen)
    attacker, *rivals = position.seats
    attacker = attacker._replace(reserved=attacker.reserved + ONLY[card], hidden=attacker.hidden[1:])
    return position._replace(seats=(attacker, *rivals), unseen=unseen)


def _without(levels: Levels, level: int) -> Levels:
    place = levels.index(level)
    return levels[:place] + levels[place + 1 :]
