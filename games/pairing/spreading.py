"""Divides a list of games into rounds."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, permutations

from .tables import Round, Table


def consecutive_rounds(games: Iterable[Table]) -> list[Round]:
    """Keep the games in order, and begin a round wherever a player would have a second game."""
    rounds: list[Round] = []
    for game in games:
        if not rounds or not set(game).isdisjoint(chain(*rounds[-1])):
            rounds.append([])
        rounds[-1].append(game)
    return rounds


def spread(rounds: list[Round], count: int) -> list[Round]:
    """Join or split the rounds until there are `count`, then even out each player's games among them."""
    if count < len(rounds):
        cuts = [len(rounds) * index // count for index in range(count + 1)]
        rounds = [list(chain(*rounds[cuts[index] : cuts[index + 1]])) for index in range(count)]
    rounds = [list(games) for games in rounds]
    while len(rounds) < count:
        index = max(range(len(rounds)), key=lambda index: len(rounds[index]))
        half = len(rounds[index]) // 2
        rounds[index : index + 1] = rounds[index][:half], rounds[index][half:]
    while sum(_even_out(one, other) for one, other in permutations(rounds, 2)):
        pass
    return rounds


def _even_out(one: Round, other: Round) -> bool:
    """Move or swap one game if that evens out the players' games a round. Return whether it did.

    Each further game of a player in a round weighs twice the last. A sum of squares would not do: where every two
    games share one player, no swap changes it.
    """
    here, there = Counter(chain(*one)), Counter(chain(*other))
    if max(here.values()) == max(there.values()) == 1 and len(one) <= len(other) + 1:
        return False

    def gain(leaving: Iterable[int], source: Counter[int], target: Counter[int]) -> int:
        return sum((1 << (source[player] - 1)) - (1 << target[player]) for player in leaving)

    for game in one:
        moved = gain(game, here, there)
        if len(one) > 1 and (moved > 0 or (moved == 0 and len(one) > len(other) + 1)):
            one.remove(game)
            other.append(game)
            return True
        for swapped in other:
            if gain(set(game) - set(swapped), here, there) + gain(set(swapped) - set(game), there, here) > 0:
                one[one.index(game)], other[other.index(swapped)] = swapped, game
                return True
    return False
