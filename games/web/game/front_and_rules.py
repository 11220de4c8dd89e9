"""Views for the front page, the rules page and the guide sheet of one game."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.commands.command_table import HelpLine, help_lines
from games.commands.tournament_games import tournament_of
from games.engine import CARDS, HOUSE, RuleSet
from games.engine.modules import CITIES, module_of
from games.engine.ruleset import NAMED_RULES, PRESETS
from games.engine.state import PILE_SIZES
from games.play.board import ShownCard
from games.play.hints import allows_hints
from games.text import ngettext
from games.text.modules import MODULE_WORDS
from games.text.rules import clock_rule, rule_sections, rules_name
from games.web.auth import SiteRequest
from games.web.middleware.security_headers import allow_indexing

from .access import Access, access_by_account, require_seat_link
from .table_page import PIECE_CONTEXT

ILLUSTRATION_CONTEXT = {**PIECE_CONTEXT, "cards": {number: ShownCard(*card) for number, card in CARDS.items()}}


class SheetLink(NamedTuple):
    """A link from the rules page to the sheet that differs in one choice."""

    label: str
    query: str
    chosen: bool


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    return allow_indexing(render(request, "front_page.html", {**ILLUSTRATION_CONTEXT, "modules": MODULE_WORDS}))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """Show the guide sheet for the rules and player count in the query, such as `?rules=classic+cities&players=3`."""
    rule_set = NAMED_RULES.get(request.GET.get("rules", "").replace(" ", "+"), HOUSE)  # a bare "+" arrives as a space
    players = next((size for size in PILE_SIZES if str(size) == request.GET.get("players")), 2)
    choices = _sheet_links(rule_set, players)
    return allow_indexing(_render_guide(request, rule_set, players, help_lines(hints=False), choices=choices))


@require_safe
def guide(request: SiteRequest, game_id: str) -> HttpResponse:
    """Show the guide sheet with one game's rules and clock."""
    return _render_game_guide(request, access_by_account(game_id, request.player))


@require_safe
@require_seat_link
def guide_by_link(request: HttpRequest, access: Access) -> HttpResponse:
    """Show a game's guide sheet through a seat's signed link, in that player's language."""
    return _render_game_guide(request, access)


def _sheet_links(shown: RuleSet, players: int) -> list[list[SheetLink]]:
    """Return the choices of preset, of module and of the number of players."""

    def link(label: str, rule_set: RuleSet = shown, size: int = players) -> SheetLink:
        query = urlencode({"rules": rule_set.name, "players": size})
        return SheetLink(label, query, chosen=(rule_set.name, size) == (shown.name, players))

    return [
        [link(rules_name(preset), preset.with_module(shown.module)) for preset in PRESETS.values()],
        [link(words.title(), shown.with_module(module)) for module, words in MODULE_WORDS.items()],
        [link(ngettext("{count} player", "{count} players", size), size=size) for size in PILE_SIZES],
    ]


def _render_game_guide(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.loaded.game
    clock = clock_rule(game.seconds_per_move, game.skip_weekends, game.on_timeout)
    commands = help_lines(allows_hints(game, access.loaded.seats), tournament_of(game))
    return _render_guide(request, game.rule_set, game.size, commands, clock=clock, access=access)


def _render_guide(
    request: HttpRequest, rule_set: RuleSet, players: int, commands: list[HelpLine], **extra_context: Any
) -> HttpResponse:
    context = {
        "module": rule_set.module,
        "has_nobles": module_of(rule_set).has_nobles,
        "CITIES": CITIES,
        "rules_name": rules_name(rule_set),
        "players": players,
        "rules": rule_sections(rule_set, players),
        "commands": commands,
        "clock": "",
        "access": None,
    }
    return render(request, "game/guide_sheet.html", ILLUSTRATION_CONTEXT | context | extra_context)
