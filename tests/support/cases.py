"""Loads the recorded games and commands in tests/cases/."""

import json
from functools import cache
from pathlib import Path

from games.engine import Deal, History, RuleSet

CASES = Path(__file__).parent.parent / "cases"


@cache
def lines_of(name):
    """Return the JSON objects in tests/cases/<name>.jsonl."""
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def recorded(players=2, rules="classic"):
    """Return a whole game's record. The default opens with `take white blue green`; 31, 17, 35 and 40 are face up."""
    games = lines_of("expansions/games" if "+" in rules else "games")
    return next(game for game in games if (game["players"], game["rules"]) == (players, rules))


def history_of(game, played=None):
    """Return the History of a record's first `played` moves, or of all of them."""
    start = History.begin(RuleSet.from_data(game["rules"]), game["players"], Deal.from_data(game["deal"]))
    return start.replay(game["moves"][:played])
