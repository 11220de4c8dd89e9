"""Gathers the data for the guide sheet and the seal of the deal, which some mails show below the table."""

from typing import NamedTuple

from games.commands.command_table import HelpLine, help_lines
from games.core import links
from games.core.loaded_game import LoadedGame
from games.engine import Deal
from games.lobby.first_seat import why_first
from games.lobby.hosting import MIN_PLAYERS
from games.models import Game, Seat
from games.play.hints import allows_hints
from games.text.modules import RuleSection
from games.text.rules import clock_rule, rule_sections, rules_name
from games.tournaments.game_wording import pairing_of


class Guide(NamedTuple):
    """The guide sheet: one game's rules, clock and commands, in the reader's language."""

    name: str
    clock: str
    rules: list[RuleSection]
    commands: list[HelpLine]
    link: str  # for the text part, where programs take any link to a seat for that of the table
    seat_link: str  # its page leads back to the seat


class Seal(NamedTuple):
    """The hash of a game's deal, with which players can check afterwards that no card was changed."""

    digest: str
    salt: str = ""  # the salt and the deal are given only once the game is over
    deal: Deal | None = None
    first_seat: str = ""  # a sentence, if the seal drew it


def guide_of(game: Game, seat: Seat) -> Guide:
    rules, link = game.rule_set, links.in_language(links.game(game.pk, "guide/"))
    pairing = pairing_of(game)
    return Guide(
        name=rules_name(rules),
        clock=clock_rule(game.seconds_per_move, game.skip_weekends, game.on_timeout),
        rules=rule_sections(rules, max(game.size, MIN_PLAYERS)),  # a declined seat has a game to itself
        commands=help_lines(allows_hints(game), pairing.round.tournament if pairing else None),
        link=link,
        seat_link=links.seat(seat, "guide/") if game.started_at else link,
    )


def seal_of(loaded: LoadedGame) -> Seal | None:
    """Return the game's seal, or None before the cards are dealt and for the lesson, whose deal is no shuffle."""
    game = loaded.game
    if not game.deal or game.guided:
        return None
    deal = Deal.from_data(game.deal)
    seal = Seal(deal.seal(game.salt), first_seat=why_first(loaded) if game.first_seat == Game.FirstSeat.DRAWN else "")
    return seal._replace(salt=game.salt, deal=deal) if game.status == Game.Status.FINISHED else seal
