"""Finished games to practise on, with a scripted review and a scripted search, so that a test knows every answer."""

from django.core.cache import cache

from games.bots.analysis import Analysis, Option, Step
from games.bots.review.findings import Findings, Turn
from games.bots.review.reason_kinds import Kind, Reason
from games.engine import legal_moves, play
from games.models import Review

from .cases import recorded
from .in_process import import_game

PLAYED, BETTER = "take white white", "reserve 17"  # in the first position of `recorded()`
CHANCES = {PLAYED: 0.4, BETTER: 0.6, "reserve 31": 0.59, "reserve 35": 0.5, "take red red": 0.41}
OTHER_CHANCE = 0.2


def finished_game(record=None, seats=None):
    record = record or recorded()
    return import_game(record, len(record["moves"]), seats)


def store_review(loaded):
    """Store a review of `recorded()` in which the first seat errs at moves 1 and 5, and the second at move 2."""
    moves = [str(entry) for entry in loaded.history.entries]
    turns = [
        Turn(1, 0, PLAYED, BETTER, 0.4, 0.2, reason=Reason(Kind.NO_GOLD, card=17)),
        Turn(2, 1, moves[1], "reserve deck 3", 0.4, 0.1, reason=Reason(Kind.UNCLEAR)),
        Turn(3, 0, moves[2], moves[2], 0.5, 0.0),
        Turn(5, 0, moves[4], "reserve deck 3", 0.4, 0.05, reason=Reason(Kind.UNCLEAR)),
    ]
    findings = Findings(((0.5, 0.5),) * (len(moves) + 1), (80, 90), tuple(turns))
    Review.objects.update_or_create(game=loaded.game, defaults={"percent": 100, "findings": findings.to_data()})


def script_search(monkeypatch):
    """Make every search give CHANCES, in this process. Return a list that gets the view of each one."""
    searched = []

    def analyse(view, simulations, seed, *, only=(), at_least=0):
        options = []
        for move in only or legal_moves(view)[:3]:
            line = [Step(view.mover, move, after := play(view, move))]
            line += [Step(after.mover, reply, play(after, reply)) for reply in legal_moves(after)[:1]]
            options.append(Option(move, CHANCES.get(str(move), OTHER_CHANCE), 1, tuple(line)))
        return Analysis((), tuple(options))

    def run_here(function, view, *arguments, timeout):
        searched.append(view)
        return function(view, *arguments)

    cache.clear()
    monkeypatch.setattr("games.bots.practice.analyse", analyse)
    monkeypatch.setattr("games.core.thinking_time.run_in_subprocess", run_here)
    return searched
