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
    """Move or swap one game if that lowers the sum of squares of the players' games a round. Return whether it did."""
    surplus = Counter(chain(*one))
    surplus.subtract(chain(*other))
    for game in one:
        gain = sum(surplus[player] - 1 for player in game)
        if len(one) > 1 and (gain > 0 or (gain == 0 and len(one) > len(other) + 1)):
            one.remove(game)
            other.append(game)
            return True
        for swapped in other:
            if gain + sum(1 - surplus[p] if p in game else -1 - surplus[p] for p in swapped) > 0:
                one[one.index(game)], other[other.index(swapped)] = swapped, game
                return True
    return False
