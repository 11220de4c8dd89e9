"""Derives the order of a ladder by replaying who came, who left, and each result in the order of its ending."""

from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import islice

from .loaded import LoadedTournament
from .results import Outcome, Scored, scored

TIMEOUT_DROP = 2  # rungs, besides the loss of the game


def ladder_order(loaded: LoadedTournament, after: int | None = None) -> list[int]:
    """Return the entrants' ids from the top, now or just after so many challenges had ended."""
    came = defaultdict(list)
    seeded = [entrant for entrant in loaded.entrants.values() if entrant.seed is not None]
    for entrant in sorted(seeded, key=lambda each: each.seed or 0):
        came[entrant.entered_after].append(entrant.pk)
    left = {entrant.pk: entrant.left_after for entrant in seeded if entrant.left_after is not None}
    ended = {each.round.ended_as: each for each in loaded.pairings if each.round.ended_as}
    order, went, gone = came[0], defaultdict(list), set[int]()
    for entrant_id, left_after in left.items():
        went[left_after].append(entrant_id)
    for count in range(1, (len(ended) if after is None else after) + 1):
        gone.update(went[count - 1])
        apply_result(order, scored(ended[count], loaded.tournament.table), gone)
        order += came[count] if count != after else []
    return [each for each in order if each not in left or (after is not None and left[each] >= max(after, 1))]


def apply_result(order: list[int], results: Sequence[Scored], gone: Container[int] = ()) -> None:
    """Move each player just above the highest one whom they beat. Then drop those who ran out of time.

    Those who are `gone` stay in the order, so that whoever beats one of them still gets their rung.
    """
    present = sorted(results, key=lambda each: order.index(each.entrant))
    for result in sorted(present, key=lambda each: each.place):
        rung = min(order.index(other.entrant) for other in present if other is result or other.place > result.place)
        order.insert(rung, order.pop(order.index(result.entrant)))
    for result in sorted(present, key=lambda each: -order.index(each.entrant)):
        if result.outcome == Outcome.ABSENT:
            rung = order.index(result.entrant)
            below = (at for at in range(rung + 1, len(order)) if order[at] not in gone)
            order.insert(max(islice(below, TIMEOUT_DROP), default=rung), order.pop(rung))
