"""Splits a field that is too large for one round robin into groups, whose best players meet in a final."""

from dataclasses import dataclass

from .round_robin import max_group_size, round_robin

_SMALLEST_GROUP, _LARGEST_GROUP = 6, 13
# What each drawback of a split is worth, in games a player.
_INEXACT_STAGE, _ONLY_WINNERS_ADVANCE, _SMALL_FINAL = 8, 6, 6


@dataclass(frozen=True)
class Groups:
    groups: tuple[tuple[int, ...], ...]
    advancing: int  # from each group; 0 if there is no final


def split_into_groups(players: int, table: int) -> Groups:
    """Deal the players, numbered best first from 0, to groups whose sizes differ by at most one.

    The final fits one group for up to 273 players. In a larger field it may have to be split again.
    """
    if players <= max_group_size(table):
        return Groups((tuple(range(players)),), advancing=0)
    counts = range(-(-players // _LARGEST_GROUP), players // _SMALLEST_GROUP + 1)
    splits = [(count, advancing) for count in counts for advancing in (3, 2, 1)]
    fitting = [(count, advancing) for count, advancing in splits if count * advancing <= max_group_size(table)]
    count, advancing = min(fitting, key=lambda split: _drawbacks(players, table, *split), default=(counts[0], 1))
    groups: list[list[int]] = [[] for _ in range(count)]
    for player in range(players):
        lap, place = divmod(player, count)
        groups[-1 - place if lap % 2 else place].append(player)
    return Groups(tuple(map(tuple, groups)), advancing)


def _drawbacks(players: int, table: int, count: int, advancing: int) -> int:
    groups = [round_robin(size, table) for size in (players // count, -(-players // count))]
    final = round_robin(count * advancing, table)
    return (
        max(group.games_each for group in groups)
        + final.games_each
        + _INEXACT_STAGE * (any(not group.exact for group in groups) + (not final.exact))
        + _ONLY_WINNERS_ADVANCE * (advancing == 1)
        + _SMALL_FINAL * (count * advancing < _SMALLEST_GROUP)
    )
