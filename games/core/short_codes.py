"""The short codes by which a player names one of their games in a mail."""

from collections.abc import Iterable
from itertools import pairwise

SHORTEST_CODE = 4


def short_codes(game_ids: Iterable[str]) -> dict[str, str]:
    """Map each id to its code: its first 4 characters, or as many as tell it from the others."""
    lengths = dict.fromkeys(game_ids, SHORTEST_CODE)
    # In sorted order, an id shares its longest beginning with one of its neighbors.
    for first, second in pairwise(sorted(lengths)):
        while first[: lengths[first]] == second[: lengths[first]]:
            lengths[first] += 1
        while first[: lengths[second]] == second[: lengths[second]]:
            lengths[second] += 1
    return {game_id: game_id[:length] for game_id, length in lengths.items()}
