"""Makes and finds the games and positions that tests of the modules need."""

from functools import cache
from random import Random

from games.engine import Deal, spell

from .cases import history_of, lines_of
from .positions import WITH_CITIES, random_game

_SEED = 210


@cache
def city_beats_points():
    """Return the record of a game of Cities for two. The first seat alone meets a city, and is behind on points."""
    history = random_game(_SEED, WITH_CITIES, 2, 200)
    before, last = history.states[-2:]
    assert last.met(0) and not last.met(1) and before.points[0] < before.points[1], "find another seed"
    deal = Deal.shuffled(WITH_CITIES, 2, Random(_SEED)).to_data()
    moves = [spell(entry) for entry in history.entries]
    return {"rules": WITH_CITIES.name, "players": 2, "deal": deal, "moves": moves, "points": last.points}


def purchase_with_token():
    """Return the record of a game of Trading Posts for two, and how many moves precede its first `buy N take …`."""
    return next(
        (game, played)
        for game in lines_of("expansions/games")
        for played, move in enumerate(game["moves"])
        if game["players"] == 2 and move.startswith("buy") and " take " in move
    )


def first_move(record, holds):
    """Return the number of the first move after which `holds(state)`."""
    return next(number for number, state in enumerate(history_of(record).states) if holds(state))
