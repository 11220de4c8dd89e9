"""The input features of the evaluation network. Each function turns a few facts about a seat into feature names.

The names are keys in weights.json, so changing one needs retraining. No feature names a colour or a card, so what
training learns about one applies to all that are like it. A module adds features of its own (see `modules`), and may
put a seat's progress toward its goal in place of the seat's points.
"""

import sys
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.engine.state import WINNING_POINTS

Features = Iterator[str]

STAGES = (0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5)
"""A seat's stage of the game, from 0 to 5, indexed by its progress: in a base game, its points."""

NOBLE_DEMANDS = (0, 4, 3, 2, 2, 1, 1, 0, 0, 0)
"""How much a noble needs a colour that a seat lacks for it, indexed by how many cards the seat lacks in all."""

COMPLETES_A_NOBLE = NOBLE_DEMANDS[1]


class Distance(NamedTuple):
    """Measures how far a seat is from buying a card."""

    short: int  # tokens still to take
    turns: int
    blocked: int  # tokens that the bank lacks too
    gold_spent: int  # if it can be bought now


@cache
def distance(lack: int, repeats: int, blocked: int, gold: int) -> Distance:
    """Estimate how far a seat with `gold` is from a card for which it lacks `lack` coloured tokens.

    Of those tokens, `repeats` are not the first of their colour, and `blocked` are not in the bank.
    """
    if lack <= gold:
        return Distance(0, 0, 0, min(lack, 3))
    turns = max((lack - gold + 2) // 3, repeats + 1 - gold)
    return Distance(min(lack - gold, 9), min(turns, 5), min(max(0, blocked - gold), 2), 0)


@cache
def card_distance(reserved: bool, points: int, distance: Distance, stage: int, wins: int) -> tuple[str, ...]:
    """Name the features for how soon a card can be bought. `wins` means that it brings the seat to the goal."""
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
def card_bonus(turns: int, blocked: int, stage: int, noble_demand: int, card_demand: int) -> tuple[str, ...]:
    """Name the features for how useful a nearly affordable card's bonus is.

    `noble_demand` and `card_demand` grade how much the nobles and the valuable cards need its colour.
    """
    if turns > 2:
        return ()
    when = f"soon {turns + bool(blocked)} late {stage > 2:d}"
    return f"card: {when} pull {noble_demand}", f"card: {when} demand {card_demand}"


def card_price(reserved: bool, points: int, price: int, excess: int, stage: int) -> Features:
    """Name the features for a card's price after bonuses. `excess` is the part beyond three tokens of a colour."""
    where = "own" if reserved else "table"
    yield f"{where} card: points {points} price {min(price, 11)}"
    yield f"{where} card: points {points} heavy {min(excess, 4)}"
    yield f"card: points {points} price {min(price // 2, 5)} late {int(stage > 2)}"


def colour(bonuses: int, tokens: int, bank: int, noble_demand: int, card_demand: int) -> Features:
    """Name the features for one colour: the seat's bonuses and tokens, the bank's pile, and the demand for it."""
    bonuses, tokens = min(bonuses, 6), min(tokens, 5)
    yield f"colour: bonuses {bonuses} demand {card_demand}"
    yield f"colour: bonuses {bonuses} tokens {tokens}"
    yield f"colour: tokens {tokens} demand {card_demand}"
    yield f"colour: tokens {tokens} bank {min(bank, 4)}"
    yield f"colour: bonuses {min(bonuses, 4)} pull {noble_demand}"


def noble(lack: int, most_of_a_colour: int, stage: int) -> Features:
    """Name the features for a noble for which the seat lacks `lack` cards."""
    yield f"noble: lack {lack} most {most_of_a_colour}"
    yield f"noble: lack {min(lack, 6)} stage {stage}"


def points_and_cards(points: int, cards: int, reserves: int) -> Features:
    """Name the features for a seat's points, bought cards and reserves.

    Counts are encoded as "at least N", so that a rare count shares weights with the common ones below it.
    """
    stage = STAGES[min(points, WINNING_POINTS)]
    yield from (f"points: at least {count}" for count in range(1, min(points, 20) + 1))
    yield from (f"cards: at least {count}" for count in range(1, min(cards, 20) + 1))
    yield from (f"reserves: at least {count}" for count in range(1, min(reserves, 5) + 1))
    yield f"reserves: {min(reserves, 4)} stage {stage}"


def token_counts(tokens: int, gold: int, stage: int) -> Features:
    """Name the features for how many tokens, and how much gold, a seat holds."""
    yield from (f"tokens: at least {count}" for count in range(1, tokens + 1))
    yield from (f"gold: at least {count}" for count in range(1, gold + 1))
    yield f"tokens: {tokens // 2} pairs, stage {stage}"


def race(
    points: int, rival_points: int, moves_last: bool, yet_to_move: bool, players: int, may_reserve: bool
) -> Features:
    """Name the features for turn order and the best rival's points.

    `moves_last` means that every rival moves first; `yet_to_move`, that the seat still has its turn in this round.
    """
    turn_order = f"waits {moves_last:d} in hand {yet_to_move:d}"
    yield f"race: {turn_order} players {players}"
    yield f"race: {turn_order} stage {STAGES[min(points, WINNING_POINTS)]}"
    yield f"race: may reserve {may_reserve:d}"
    yield from (f"rival: at least {count}" for count in range(2, min(rival_points, 14) + 1, 2))
    if max(points, rival_points) >= WINNING_POINTS:
        yield f"last round: in hand {yet_to_move:d} lead {max(-6, min(6, points - rival_points))}"
