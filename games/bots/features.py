"""What the evaluation notices about one seat. Each function turns a few facts into the names of features.

No feature names a colour or a card, so what self-play learns about one holds for all that are like it.
"""

import sys
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.engine.state import WINNING_POINTS

Features = Iterator[str]

STAGES = (0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5)
"""How far on a seat is, by its points."""


class Distance(NamedTuple):
    """How far a seat is from buying a card."""

    short: int  # tokens still to take
    turns: int
    blocked: int  # tokens that the bank lacks too
    gold_spent: int  # if it can be bought now


@cache
def distance(lack: int, repeats: int, blocked: int, gold: int) -> Distance:
    """Of the coloured tokens that a card lacks, `repeats` are not the first of their colour."""
    if lack <= gold:
        return Distance(0, 0, 0, min(lack, 3))
    turns = max((lack - gold + 2) // 3, repeats + 1 - gold)
    return Distance(min(lack - gold, 9), min(turns, 5), min(max(0, blocked - gold), 2), 0)


@cache
def reach(reserved: bool, points: int, distance: Distance, stage: int, wins: int) -> tuple[str, ...]:
    """How soon a card's points can be had. It `wins` if it brings the seat to 15."""
    where = "own" if reserved else "table"
    short, turns, blocked, gold_spent = distance
    names = [f"{where} card: points {points} short {short}"]
    names.append(f"{where} card: points {points} turns {turns} blocked {blocked}")
    if turns <= 3:
        names.append(f"card: points {points} turns {turns} stage {stage}")
    if wins:
        names.append(f"{where} card wins: turns {min(turns, 4)} blocked {min(blocked, 1)}")
        names.append(f"card wins: short {min(short, 6)}")
    if not short:
        names.append(f"{where} card: affordable with gold {gold_spent}")
    return tuple(map(sys.intern, names))


@cache
def prospects(turns: int, blocked: int, stage: int, pull: int, demand: int) -> tuple[str, ...]:
    """What a near card's bonus would bring. `pull` and `demand` are how much nobles and dear cards ask for it."""
    if turns > 2:
        return ()
    when = f"soon {turns + bool(blocked)} late {stage > 2:d}"
    return f"card: {when} pull {pull}", f"card: {when} demand {demand}"


def worth(reserved: bool, points: int, price: int, heavy: int, stage: int) -> Features:
    """What a card costs once bonuses are off. `heavy` is the part of that beyond three tokens of a colour."""
    where = "own" if reserved else "table"
    yield f"{where} card: points {points} price {min(price, 11)}"
    yield f"{where} card: points {points} heavy {min(heavy, 4)}"
    yield f"card: points {points} price {min(price // 2, 5)} late {int(stage > 2)}"


def colour(bonuses: int, tokens: int, bank: int, pull: int, demand: int) -> Features:
    bonuses, tokens = min(bonuses, 6), min(tokens, 5)
    yield f"colour: bonuses {bonuses} demand {demand}"
    yield f"colour: bonuses {bonuses} tokens {tokens}"
    yield f"colour: tokens {tokens} demand {demand}"
    yield f"colour: tokens {tokens} bank {min(bank, 4)}"
    yield f"colour: bonuses {min(bonuses, 4)} pull {pull}"


def noble(lack: int, most_of_a_colour: int, stage: int) -> Features:
    yield f"noble: lack {lack} most {most_of_a_colour}"
    yield f"noble: lack {min(lack, 6)} stage {stage}"


def estate(points: int, cards: int, reserves: int) -> Features:
    """Counts are spelled as "at least", so that a rare count borrows from the common ones below it."""
    stage = STAGES[min(points, WINNING_POINTS)]
    yield from (f"points: at least {count}" for count in range(1, min(points, 20) + 1))
    yield from (f"cards: at least {count}" for count in range(1, min(cards, 20) + 1))
    yield from (f"reserves: at least {count}" for count in range(1, min(reserves, 5) + 1))
    yield f"reserves: {min(reserves, 4)} stage {stage}"


def purse(tokens: int, gold: int, stage: int) -> Features:
    yield from (f"tokens: at least {count}" for count in range(1, tokens + 1))
    yield from (f"gold: at least {count}" for count in range(1, gold + 1))
    yield f"tokens: {tokens // 2} pairs, stage {stage}"


def race(points: int, rival_points: int, waits: bool, turn_in_hand: bool, players: int, may_reserve: bool) -> Features:
    """`waits`: every rival moves first. `turn_in_hand`: the seat has yet to move in this round."""
    tempo = f"waits {waits:d} in hand {turn_in_hand:d}"
    yield f"race: {tempo} players {players}"
    yield f"race: {tempo} stage {STAGES[min(points, WINNING_POINTS)]}"
    yield f"race: may reserve {may_reserve:d}"
    yield from (f"rival: at least {count}" for count in range(2, min(rival_points, 14) + 1, 2))
    if max(points, rival_points) >= WINNING_POINTS:
        yield f"last round: in hand {turn_in_hand:d} lead {max(-6, min(6, points - rival_points))}"
