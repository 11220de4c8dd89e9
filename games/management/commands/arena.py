"""`splendor arena`: plays two bots against each other and prints their scores."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from statistics import mean
from time import process_time
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from games.bots import analysis
from games.bots.arena import CONFIDENCE, CONTESTANTS, Match, SideResult, contestant, play_match, score, turns_to_win
from games.engine import BadSetup, RuleSet
from games.engine.modules import module_of
from games.engine.state import PILE_SIZES
from games.management.base import OfflineCommand

MAX_GAMES = 100_000
_ROW = "{:<15}{:<26}{:<26}{}"


class Command(OfflineCommand):
    help = "Play a seeded match between two bots, with seats swapped, and report how each did."

    def add_arguments(self, parser: ArgumentParser) -> None:
        names = ", ".join(CONTESTANTS) + ", or master:N for N simulations a move"
        parser.add_argument("challenger", metavar="A", type=_contestant, help=f"one seat: {names}")
        parser.add_argument("field", metavar="B", type=_contestant, help="every other seat")
        parser.add_argument("--games", type=int, default=100, metavar="N", help="default: 100")
        parser.add_argument("--seed", type=int, default=1, metavar="S", help="default: 1")
        parser.add_argument(
            "--rules",
            default="house",
            help="house (the default) or classic, either with +cities or +posts; or a rule set as JSON",
        )
        parser.add_argument("--players", type=int, choices=list(PILE_SIZES), default=2, help="default: 2")

    def handle(self, challenger: str, field: str, games: int, seed: int, rules: str, players: int, **_: Any) -> None:
        if not 1 <= games <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES:,}")
        games += -games % players  # so that every deal is played from every seat
        match = Match(challenger, field, _parse_rule_set(rules), players, seed)
        if "master" in challenger + field:
            analysis.warm_up()  # so that compiling is not timed as a move
        playing = play_match(match, games, process_time)
        played = list(tqdm(playing, total=games, unit="game", mininterval=0.2 if sys.stderr.isatty() else 10))

        rounds = [game.rounds for game in played]
        self.print_line(f"{games} games, {players} players, {match.rules.name} rules, seed {seed}")
        self.print_line(_ROW.format("", "score", f"turns to {_goal(match.rules)}", "CPU seconds a move"))
        self.print_line(_format_row(challenger, [game.challenger for game in played]))
        self.print_line(_format_row(field, [game.field for game in played]))
        self.print_line(f"Brackets hold {CONFIDENCE:.0%} intervals. An equal of {field} would score {1 / players:.0%}.")
        self.print_line(f"Games took {mean(rounds):.1f} rounds on average, and {max(rounds)} at most.")


def _contestant(name: str) -> str:
    try:
        return contestant(name)
    except ValueError as error:
        raise ArgumentTypeError(f"invalid choice: {name!r} ({error})") from None


def _parse_rule_set(text: str) -> RuleSet:
    try:
        return RuleSet.from_data(json.loads(text) if text.lstrip().startswith("{") else text)
    except BadSetup as error:
        raise CommandError(str(error)) from None
    except (ValueError, RecursionError):
        raise CommandError("--rules is not valid JSON") from None


def _goal(rules: RuleSet) -> str:
    module = module_of(rules)
    return f"{module.goal_points} points" if module.goal_points else f"a {module.ending}"


def _format_row(name: str, showings: list[SideResult]) -> str:
    turns, seconds = turns_to_win(showings), [taken for showing in showings for taken in showing.seconds]
    return _ROW.format(
        name,
        "{:.1%} ({:.1%} to {:.1%})".format(*score(showings)),
        "{:.1f} ({:.1f} to {:.1f})".format(*turns) if turns else "too few wins",
        f"mean {mean(seconds):.3f}, max {max(seconds):.3f}",
    )
