"""Derives the order of a ladder by replaying who came, who left, and each result in the order of its ending."""

from collections import defaultdict
from collections.abc import Sequence

from .loaded import LoadedTournament
from .results import Outcome, Scored, scored

TIMEOUT_DROP = 2  # rungs, besides the loss of the game


def ladder_order(loaded: LoadedTournament, after: int | None = None) -> list[int]:
    """Return the entrants' ids from the top, now or just after so many challenges had ended."""
    came, went = defaultdict(list), defaultdict(list)
    seeded = (entrant for entrant in loaded.entrants.values() if entrant.seed is not None)
    for entrant in sorted(seeded, key=lambda each: each.seed or 0):
        came[entrant.entered_after].append(entrant.pk)
        went[entrant.left_after].append(entrant.pk)
    ended = {each.round.ended_as: each for each in loaded.pairings if each.round.ended_as}
    order: list[int] = []
    for count in range(len(ended) + 1):
        if count in ended:
            apply_result(order, scored(ended[count], loaded.tournament.table))
            if count == after:
                break
        order += came[count]
        for entrant_id in went[count]:
            order.remove(entrant_id)
        if count == after:
            break
    return order


def apply_result(order: list[int], results: Sequence[Scored]) -> None:
    """Move each player just above the highest one whom they beat. Then drop those who ran out of time."""
    present = sorted((each for each in results if each.entrant in order), key=lambda each: order.index(each.entrant))
    for result in sorted(present, key=lambda each: each.place):
        rung = min(order.index(other.entrant) for other in present if other is result or other.place > result.place)
        order.insert(rung, order.pop(order.index(result.entrant)))
    for result in sorted(present, key=lambda each: -order.index(each.entrant)):
        if result.outcome == Outcome.ABSENT:
            rung = order.index(result.entrant)
            order.insert(rung + TIMEOUT_DROP, order.pop(rung))
