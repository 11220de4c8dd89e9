"""Reads the argument of a `new` command: the rivals, the rules, the clock and the other options."""

from itertools import pairwise
from typing import Any, NamedTuple

from games.bots import LEVELS
from games.core.declined import Declined
from games.engine import RuleSet
from games.engine.modules import MODULES
from games.engine.ruleset import PRESETS
from games.models import Game
from games.reader.commands.game_option_words import UNKNOWN_LEVEL, game_option_terms
from games.reader.commands.terms import Term
from games.text import _

_SECONDS = {"hour": 3600, "day": 86400, "week": 7 * 86400}
_MAX_COUNT = 20  # of bots or players: enough to be refused as too many


class NewGame(NamedTuple):
    rules: RuleSet
    friends: list[str]  # addresses
    bots: list[str]  # levels; an unknown one is refused later
    open_seats: int  # for whoever has the game's link
    options: dict[str, Any]  # fields of `Game`


def new_game_options(argument: str, own_address: str) -> NewGame:
    """Return the game that the argument describes. Raises Declined.

    A friend who is named without an address gets an open seat.
    """
    terms = game_option_terms(argument)
    kinds = [term.kind for term in terms]
    friends = [*dict.fromkeys(term.text for term in terms if term.kind == "address" and term.text != own_address)]
    bots, size = _bot_levels(terms), min(_count_before(terms, "players"), _MAX_COUNT)
    people = max(kinds.count("friend"), len(friends), size - 1 - len(bots), 0 if bots else 1)
    options: dict[str, Any] = {"rated": not {"unrated", "hints"} & set(kinds), "first_seat": Game.FirstSeat.DRAWN}
    options |= {name: True for name in ("hints", "public") if name in kinds}
    if "no clock" in kinds:
        options["seconds_per_move"] = None
    elif seconds := sum(_count_before(terms, unit) * each for unit, each in _SECONDS.items()):
        options["seconds_per_move"] = seconds
    rules = next((kind for kind in reversed(kinds) if kind in PRESETS), "house")
    return NewGame(PRESETS[rules].with_module(_module(set(kinds))), friends, bots, people - len(friends), options)


def _module(kinds: set[str]) -> str | None:
    """Return the one module that is asked for, if any. Raises Declined rather than set up another game than meant."""
    named = kinds & MODULES.keys()
    if "unbuilt module" in kinds:
        why = _("That module cannot be played here.")
    elif len(named) > 1:
        why = _("A game can have only one module.")
    elif "some module" in kinds and not named and "no module" not in kinds:
        why = _("You did not say which module.")
    else:
        return next(iter(named), None)
    advice = _("Ask again, for “{one}” or “{other}”.", one=_("new game with cities"), other=_("new game with posts"))
    raise Declined(f"{why} {advice}", code="bad_module")


def _count_before(terms: list[Term], kind: str) -> int:
    return next((count.value for count, term in pairwise(terms) if (count.kind, term.kind) == ("number", kind)), 0)


def _bot_levels(terms: list[Term]) -> list[str]:
    """Return a level for each bot in "a hard bot", "bot easy", "two medium bots" or "two bots, easy and hard"."""
    levels: list[str] = []
    mentioned, count, previous = 0, 1, ""
    for term in terms:
        if term.kind == "number":
            count = min(term.value, _MAX_COUNT)
        elif term.kind == "bot":
            mentioned += count
        elif term.kind in (*LEVELS, UNKNOWN_LEVEL):
            levels += [term.kind] * count
        # A count holds for both words of "two hard bots".
        if term.kind != "number" and not (previous == "number" and term.kind in ("bot", *LEVELS)):
            count = 1
        previous = term.kind
    return levels + ["medium"] * (mentioned - len(levels))
