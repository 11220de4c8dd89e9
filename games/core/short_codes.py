"""The short codes by which a player names one of their games in a mail."""

from collections.abc import Iterable
from itertools import pairwise

from games.models import Game, Player

SHORTEST_CODE = 4


def codes_for(player: Player, game_ids: Iterable[str]) -> dict[str, str]:
    """Return codes that tell these games from each other, and from all the player's unfinished games."""
    unfinished = player.seats.filter(game__status__in=[Game.Status.OPEN, Game.Status.RUNNING])
    return short_codes([*unfinished.values_list("game_id", flat=True), *game_ids])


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
