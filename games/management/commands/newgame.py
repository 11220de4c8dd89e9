"""`splendor newgame`: starts a game for the given addresses and bots, without invitations."""

import re
from argparse import ArgumentParser
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from games import bots
from games.core import links
from games.core.declined import Declined
from games.core.player_identity import clean_address, clean_name, get_or_create_player
from games.core.transactions import atomic_write
from games.engine import RuleSet
from games.management.base import DatabaseCommand
from games.management.durations import parse_duration
from games.management.rules_option import add_rules_option
from games.models import Game, Player
from games.play.game_start import MAX_SECONDS_PER_MOVE, new_game


class Command(DatabaseCommand):
    help = "Seat these players with no invitation, start the game and print its URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("players", metavar="EMAIL", nargs="+", help='an address, "Name <address>", or bot:LEVEL')
        add_rules_option(parser)
        parser.add_argument("--clock", default="3d", help="time for a move, such as 12h or 3d, or none (default: 3d)")
        parser.add_argument("--on-timeout", choices=Game.OnTimeout.values, default=Game.OnTimeout.STAND_IN)
        parser.add_argument("--skip-weekends", action="store_true", help="stop the clock at weekends")
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default="en", help="of new players")
        parser.add_argument("--hints", action="store_true", help="allow hints; the game is then not rated")
        parser.add_argument("--public", action="store_true", help="list the game on the site")

    def handle(self, players: list[str], rules: RuleSet, clock: str, language: str, **options: Any) -> None:
        players = [each for text in players for each in ([text] if "<" in text else filter(None, text.split(",")))]
        if not 2 <= len(players) <= 4:
            raise CommandError(f"a game has 2 to 4 players, not {len(players)}")
        chosen = {name: options[name] for name in ("on_timeout", "skip_weekends", "hints", "public")}
        with atomic_write():
            seated = [_parse_player(text, language) for text in players]
            people = [player for player in seated if isinstance(player, Player)]
            if not people or len(set(people)) < len(people):
                raise CommandError("a game needs at least one address, and no address twice")
            loaded = new_game(rules, seated, seconds_per_move=_parse_clock(clock), rated=not options["hints"], **chosen)
        self.print_line(links.game(loaded.game.pk))


def _parse_player(text: str, language: str) -> Player | str:
    """Return the level for a bot, or the player for an address, creating that player if needed."""
    if bot := re.fullmatch(r"bot(?:[:= -](\w+))?", text.lower()):
        if (level := bot[1] or "medium") not in bots.LEVELS:
            raise CommandError(f"a bot is {', '.join(bots.LEVELS)}, not {level!r}")
        return level
    name, address = parseaddr(text) if "<" in text else ("", text.strip())
    try:
        return get_or_create_player(
            clean_address(address), name=name and clean_name(name), language=language, confirmed=True
        )
    except Declined as declined:
        raise CommandError(declined.message) from None


def _parse_clock(clock: str) -> int | None:
    """Return the seconds a move that `--clock` allows, or None for no clock."""
    if clock == "none":
        return None
    if (seconds := parse_duration(clock, MAX_SECONDS_PER_MOVE)) is None:
        raise CommandError("--clock must be a time such as 90m, 12h or 3d, of a year at most, or none")
    return seconds
