"""The short codes by which a player names one of their games in a mail."""

from collections.abc import Iterable
from itertools import pairwise
from os.path import commonprefix

SHORTEST_CODE = 4


def short_codes(game_ids: Iterable[str]) -> dict[str, str]:
    """Map each id to its code: its first 4 characters, or as many as tell it from the others."""
    lengths = dict.fromkeys(game_ids, SHORTEST_CODE)
    # In sorted order, an id shares its longest beginning with one of its neighbors.
    for neighbors in pairwise(sorted(lengths)):
        needed = len(commonprefix(neighbors)) + 1
        for game_id in neighbors:
            lengths[game_id] = max(lengths[game_id], needed)
    return {game_id: game_id[:length] for game_id, length in lengths.items()}
