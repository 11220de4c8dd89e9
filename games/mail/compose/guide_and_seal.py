"""What some mails carry below the table: the guide sheet, and the seal of the deal."""

from typing import NamedTuple

from games.commands.command_table import HelpLine, help_lines
from games.core import links
from games.engine import Deal
from games.models import Game
from games.text.rules import RuleSection, clock_rule, rule_sections, rules_name


class Guide(NamedTuple):
    name: str
    clock: str
    rules: list[RuleSection]
    requests: list[HelpLine]
    link: str


class Seal(NamedTuple):
    digest: str
    salt: str = ""  # with the deal, only once the game is over
    deal: Deal | None = None


def guide_of(game: Game) -> Guide:
    rules = game.rule_set
    return Guide(
        name=rules_name(rules),
        clock=clock_rule(game.seconds_per_move, game.skip_weekends, game.on_timeout),
        rules=rule_sections(rules, game.size),
        requests=help_lines(game.hints),
        link=links.game(game.pk, "guide/"),
    )


def seal_of(game: Game) -> Seal | None:
    """None before the cards are dealt."""
    if not game.deal:
        return None
    deal = Deal.from_data(game.deal)
    digest = deal.seal(game.salt)
    return Seal(digest, game.salt, deal) if game.status == Game.Status.FINISHED else Seal(digest)
