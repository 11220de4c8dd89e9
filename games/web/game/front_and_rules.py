"""Views for the front page, the rules page and the guide sheet of one game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.commands.command_table import HelpLine, help_lines
from games.commands.tournament_games import tournament_of
from games.engine import CARDS, HOUSE, RuleSet
from games.engine.ruleset import PRESETS
from games.engine.state import PILE_SIZES
from games.play.board import ShownCard
from games.play.hints import allows_hints
from games.text.rules import clock_rule, rule_sections, rules_name
from games.web.auth import SiteRequest
from games.web.middleware.security_headers import allow_indexing

from .access import Access, access_by_account, require_seat_link
from .table_page import PIECE_CONTEXT

ILLUSTRATION_CONTEXT = {**PIECE_CONTEXT, "cards": {number: ShownCard(*card) for number, card in CARDS.items()}}


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    return allow_indexing(render(request, "front_page.html", ILLUSTRATION_CONTEXT))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """Show the guide sheet for the preset and player count in the query, such as `?rules=classic&players=3`."""
    rule_set = PRESETS.get(request.GET.get("rules", ""), HOUSE)
    players = next((size for size in PILE_SIZES if str(size) == request.GET.get("players")), 2)
    presets = {name: rules_name(preset) for name, preset in PRESETS.items()}
    return allow_indexing(
        _render_guide(request, rule_set, players, help_lines(hints=False), presets=presets, sizes=list(PILE_SIZES))
    )


@require_safe
def guide(request: SiteRequest, game_id: str) -> HttpResponse:
    """Show the guide sheet with one game's rules and clock."""
    return _render_game_guide(request, access_by_account(game_id, request.player))


@require_safe
@require_seat_link
def guide_by_link(request: HttpRequest, access: Access) -> HttpResponse:
    """Show a game's guide sheet through a seat's signed link, in that player's language."""
    return _render_game_guide(request, access)


def _render_game_guide(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.loaded.game
    clock = clock_rule(game.seconds_per_move, game.skip_weekends, game.on_timeout)
    commands = help_lines(allows_hints(game, access.loaded.seats), tournament_of(game))
    return _render_guide(request, game.rule_set, game.size, commands, clock=clock, access=access)


def _render_guide(
    request: HttpRequest, rule_set: RuleSet, players: int, commands: list[HelpLine], **extra_context: Any
) -> HttpResponse:
    context = {
        "preset": rule_set.name,
        "rules_name": rules_name(rule_set),
        "players": players,
        "rules": rule_sections(rule_set, players),
        "commands": commands,
        "clock": "",
        "access": None,
    }
    return render(request, "game/guide_sheet.html", ILLUSTRATION_CONTEXT | context | extra_context)
