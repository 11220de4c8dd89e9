"""What the evaluation notices about one seat. Each function turns a few facts into the names of features.

No feature names a colour or a card, so what self-play learns about one holds for all that are like it.
"""

from collections.abc import Iterator

from games.engine.state import WINNING_POINTS

Features = Iterator[str]

STAGES = (0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5)
"""How far on a seat is, by its points."""


def reach(
    reserved: bool, points: int, lack: int, repeats: int, blocked: int, gold: int, stage: int, wins: int, pull: int,
    demand: int,
) -> Features:  # fmt: skip
    """How soon a card can be bought, and what it would bring.

    Of the tokens that it lacks, `repeats` are not the first of their colour and `blocked` are not in the bank.
    `pull` and `demand` say how much nobles and dear cards ask for its colour.
    """
    where = "own" if reserved else "table"
    short, blocked = max(0, lack - gold), min(2, max(0, blocked - gold))
    slowest_colour = max(0, repeats + 1 - gold) if short else 0
    turns = min(5, max((short + 2) // 3, slowest_colour))
    yield f"{where} card: points {points} short {min(short, 9)}"
    yield f"{where} card: points {points} turns {turns} blocked {blocked}"
    if turns <= 3:
        yield f"card: points {points} turns {turns} stage {stage}"
    if turns <= 2:
        soon = turns + bool(blocked)
        yield f"card: soon {soon} pull {pull} late {int(stage > 2)}"
        yield f"card: soon {soon} demand {demand} late {int(stage > 2)}"
    if wins:
        yield f"{where} card wins: turns {min(turns, 4)} blocked {min(blocked, 1)}"
        yield f"card wins: short {min(short, 6)}"
    if not short:
        yield f"{where} card: affordable with gold {min(lack, 3)}"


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
