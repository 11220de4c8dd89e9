"""Generates the positions one turn ahead, for the search. It is a faster copy of the rules, tested against the engine.

It leaves out moves that are seldom best: unusual payments, reserves from a deck or of a distant card with no points,
takes that swap more than one token, and swaps after a purchase. The move that a bot plays comes from the engine, never
from here.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from games.engine import CARDS, GOLD, NOBLES
from games.engine.gems import COLOURS
from games.engine.modules import Powers
from games.engine.prices import gold_needed
from games.engine.state import EMPTY, FACE_UP, MIN_PILE_TO_TAKE_TWO, ROUND_LIMIT, TOKEN_LIMIT, WINNING_POINTS

from .modules.base import ModuleModel, hand_with
from .packed_piles import GOLD_SHIFT, ONE_OF, Pile, beyond, pack, size, unpack
from .position import Position, Seat

MAX_RESERVES = 5  # a bot's own limit on reserved cards, even if the rules set none
_MAX_LACK_TO_RESERVE = 2  # tokens that a card with no points may lack, and still be worth reserving

_COSTS = {number: pack(card.cost) for number, card in CARDS.items()}
_NOBLE_COSTS = {number: pack(noble.demand) for number, noble in NOBLES.items()}

_Numbers = tuple[int, ...]
_MoveEffect = tuple[Pile, Pile, int, _Numbers, _Numbers, _Numbers]
"""The mover's tokens, bonuses, points and reserves, then the table and the decks, before any noble comes."""


def successors(position: Position) -> list[Position]:
    """Return the positions after the mover's plausible moves: at least one.

    `position` must not be over or hide cards.
    """
    rules, model, bank, table, decks, unseen, nobles, seats, mover, round_, passes, goal_reached, _ = position
    held, owned, points, reserved, own_nobles, progress = seats[mover]
    powers = _powers(model, owned, own_nobles)

    effects = [*_purchases(position, powers), *_reserves(position, MAX_RESERVES, _MAX_LACK_TO_RESERVE)]
    effects += [
        (tokens, owned, points, reserved, table, decks) for tokens in _takes(bank, held, powers.token_with_pair)
    ]
    effects = effects or [*_reserves(position, len(CARDS), 2 * TOKEN_LIMIT)]
    passes = 0 if effects else passes + 1
    effects = effects or [(held, owned, points, reserved, table, decks)]

    before, after, all_tokens = seats[:mover], seats[mover + 1 :], bank + held
    forced_end = passes >= len(seats) or (not after and round_ == ROUND_LIMIT)
    found = []
    for tokens, bonuses, points, reserved, table, decks in effects:
        for nobles_left, noble_points in _noble_visits(nobles, bonuses, rules.nobles_come_together):
            if bonuses == owned and not noble_points:
                seat = Seat(tokens, bonuses, points, reserved, own_nobles, progress)
            else:
                visited = own_nobles + len(nobles) - len(nobles_left)
                total, reached = _end_turn(model, owned, own_nobles, bonuses, visited, points + noble_points)
                seat = Seat(tokens, bonuses, total, reserved, visited, reached)
            last_round = goal_reached or seat.progress >= WINNING_POINTS
            over = forced_end or (last_round and not after)
            seats = (*before, seat, *after)
            turn = (0, round_) if over else (mover + 1, round_) if after else (0, round_ + 1)
            found.append(
                Position(
                    rules,
                    model,
                    all_tokens - tokens,
                    table,
                    decks,
                    unseen,
                    nobles_left,
                    seats,
                    *turn,
                    passes,
                    last_round,
                    over,
                )
            )
    return found


@lru_cache(maxsize=4096)
def _powers(model: ModuleModel, bonuses: Pile, nobles: int) -> Powers:
    return model.module.powers(hand_with(bonuses, nobles=nobles))


@lru_cache(maxsize=4096)
def _end_turn(
    model: ModuleModel, old_bonuses: Pile, old_nobles: int, bonuses: Pile, nobles: int, points: int
) -> tuple[int, int]:
    """Return the points and the progress of a seat that has gained a card or a noble, with what its module gives."""
    hand = model.module.end_turn(hand_with(old_bonuses, nobles=old_nobles), hand_with(bonuses, points, nobles))
    return hand.points, model.progress(hand)


def _purchases(position: Position, powers: Powers) -> Iterator[_MoveEffect]:
    tokens, bonuses, points, reserved, _, _ = position.seats[position.mover]
    spendable, gold, worth = tokens + bonuses, tokens >> GOLD_SHIFT, powers.gold_worth
    max_lack = gold * worth
    for place, number in enumerate(position.table + reserved, -len(position.table)):
        if number == EMPTY or size(lack := beyond(_COSTS[number], spendable)) > max_lack:
            continue
        gold_spent, covered = _gold_for(lack, worth)
        if gold_spent > gold:
            continue
        card = CARDS[number]
        paid = beyond(_COSTS[number], bonuses + covered) + gold_spent * ONE_OF[GOLD]
        if place < 0:
            cards = reserved, *_take_from_table(position, number)
        else:
            cards = reserved[:place] + reserved[place + 1 :], position.table, position.decks
        left = tokens - paid
        for hand in _with_extra_token(position.bank + paid, left) if powers.token_after_purchase else (left,):
            yield hand, bonuses + ONE_OF[card.bonus], points + card.points, *cards


@lru_cache(maxsize=1024)
def _gold_for(lack: Pile, worth: int) -> tuple[int, Pile]:
    """Return the least gold that makes up for `lack`, and all the tokens that this gold can stand for."""
    golds = [gold_needed((count,), worth) for count in unpack(lack)]
    return sum(golds), worth * pack(tuple(golds))


def _with_extra_token(bank: Pile, held: Pile) -> list[Pile]:
    """Return each pile of tokens that the mover can hold after the token that follows a purchase."""
    has_room = size(held) < TOKEN_LIMIT
    return [held + one for one in ONE_OF[:GOLD] if has_room and bank & 255 * one] or [held]


def _reserves(position: Position, max_reserves: int, max_lack: int) -> Iterator[_MoveEffect]:
    tokens, bonuses, points, reserved, _, _ = position.seats[position.mover]
    rules, spendable = position.rules, tokens + bonuses
    if len(reserved) >= min(max_reserves, rules.reserve_limit or max_reserves):
        return
    if position.bank >> GOLD_SHIFT and tokens >> GOLD_SHIFT != rules.gold_limit:
        tokens += ONE_OF[GOLD]
    for number in position.table:
        if number != EMPTY and (CARDS[number].points or size(beyond(_COSTS[number], spendable)) <= max_lack):
            remaining = tokens if size(tokens) <= TOKEN_LIMIT else tokens - _spare_token(tokens, bonuses, number)
            yield remaining, bonuses, points, (*reserved, number), *_take_from_table(position, number)


def _spare_token(tokens: Pile, bonuses: Pile, card: int) -> Pile:
    """Return the coloured token that `card` needs least."""
    held, owned, cost = unpack(tokens), unpack(bonuses), CARDS[card].cost
    return ONE_OF[max([(held[gem] + owned[gem] - cost[gem], gem) for gem in COLOURS if held[gem]])[1]]


def _take_from_table(position: Position, card: int) -> tuple[_Numbers, _Numbers]:
    """Return the table and decks after `card` is taken and a hidden card fills its place."""
    table, decks = list(position.table), list(position.decks)
    place = table.index(card)
    deck = place // FACE_UP
    table[place] = -(deck + 1) if decks[deck] else EMPTY
    decks[deck] = max(0, decks[deck] - 1)
    return tuple(table), tuple(decks)


@lru_cache(maxsize=4096)
def _takes(bank: Pile, held: Pile, token_with_pair: bool) -> tuple[Pile, ...]:
    """Return each pile of tokens that the mover can hold after a take."""
    piles, room = unpack(bank), TOKEN_LIMIT - size(held)
    stocked = [ONE_OF[gem] for gem in COLOURS if piles[gem]]
    full = min(3, len(stocked))
    counts = {min(full, room), min(full, room + 1)} - {0}
    takes = [sum(gems) for count in sorted(counts) for gems in combinations(stocked, count)]
    for pair in [2 * ONE_OF[gem] for gem in COLOURS if piles[gem] >= MIN_PILE_TO_TAKE_TWO and room]:
        thirds = [third for third in stocked if 2 * third != pair] if token_with_pair and room > 1 else []
        takes += [pair + third for third in thirds]
        if not thirds or room == 2:
            takes.append(pair)
    hands = []
    for take in takes:
        if size(take) <= room:
            hands.append(held + take)
        else:
            hands += [held + take - one for one in ONE_OF[:GOLD] if held & 255 * one and not take & 255 * one]
    return tuple(hands) or ((held,) if stocked else ())  # a full hand can always take a token and give it back


@lru_cache(maxsize=4096)
def _noble_visits(nobles: _Numbers, bonuses: Pile, together: bool) -> tuple[tuple[_Numbers, int], ...]:
    """Return, for each way that nobles can come, the nobles left on the table and the points gained."""
    due = [noble for noble in nobles if not beyond(_NOBLE_COSTS[noble], bonuses)]
    groups = [due] if together or not due else [[noble] for noble in due]
    return tuple(
        (tuple(noble for noble in nobles if noble not in group), sum(NOBLES[noble].points for noble in group))
        for group in groups
    )
