"""Builds a game with a blunder that any bot must find: Ben could win with his last move, and loses by it."""

from functools import cache
from random import Random

from games.bots.greedy import greedy_move
from games.engine import HOUSE, Deal, History, Take, legal_moves, play, winners

from .in_process import import_game, last_mail, reply


@cache
def thrown_game(rules=HOUSE):
    """Return the deal and history of a game that seat 1 could have won with its last move, and lost by it."""
    for seed in range(200):
        deal = Deal.shuffled(rules, 2, Random(seed))
        history = History.begin(rules, 2, deal)
        while not history.state.over:
            history = history.then(greedy_move(history.view(history.state.mover)))
        before = history.until(history.position - 1)
        takes = [move for move in legal_moves(before.state) if isinstance(move, Take)]
        if winners(history.state) == (1,) and takes and winners(play(before.state, takes[0])) == (0,):
            return deal, before.then(takes[0])
    raise AssertionError("no game was that close")


def thrown_record(rules=HOUSE):
    deal, history = thrown_game(rules)
    return {"rules": rules.name, "players": 2, "deal": deal.to_data(), "moves": list(map(str, history.entries))}


def throw_game(seats=None, rules=HOUSE):
    """Import that game but for its last move, and have Ben send it. Returns the game as it was before."""
    record = thrown_record(rules)
    loaded = import_game(record, len(record["moves"]) - 1, seats)
    reply(last_mail("ben", "turn"), record["moves"][-1])
    return loaded
