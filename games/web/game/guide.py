"""The pages that explain: the front page, the rules, and the guide sheet of one game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe

from games.commands.table import help_lines
from games.engine import CARDS, HOUSE, RuleSet
from games.engine.ruleset import PRESETS
from games.engine.state import PILE_SIZES
from games.play.board import ShownCard
from games.text.guide import clock_rule, rules_name, rules_of
from games.web.auth import SiteRequest
from games.web.middleware.security_headers import indexable

from . import access
from .page import PIECES
from .views import dead_link

_PICTURES = {**PIECES, "cards": {number: ShownCard(*card) for number, card in CARDS.items()}}


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    return indexable(render(request, "front.html", _PICTURES))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """For no game in particular: `?rules=classic&players=3` chooses."""
    rule_set = PRESETS.get(request.GET.get("rules", ""), HOUSE)
    players = next((size for size in PILE_SIZES if str(size) == request.GET.get("players")), 2)
    presets = {name: rules_name(preset) for name, preset in PRESETS.items()}
    return indexable(_sheet(request, rule_set, players, hints=False, presets=presets, sizes=list(PILE_SIZES)))


@require_safe
def guide(request: SiteRequest, game_id: str) -> HttpResponse:
    return _sheet_of_game(request, access.by_account(game_id, request.player))


@require_safe
def guide_by_link(request: HttpRequest, token: str) -> HttpResponse:
    sitting = access.by_link(token)
    if sitting is None or sitting.player is None:
        return dead_link(request)
    translation.activate(sitting.player.language)
    return _sheet_of_game(request, sitting)


def _sheet_of_game(request: HttpRequest, sitting: access.Access) -> HttpResponse:
    game = sitting.loaded.game
    clock = clock_rule(game.seconds_per_move, game.skip_weekends, game.on_timeout)
    return _sheet(request, game.rule_set, game.size, game.hints, clock=clock, sitting=sitting)


def _sheet(request: HttpRequest, rule_set: RuleSet, players: int, hints: bool, **more: Any) -> HttpResponse:
    context = {
        "preset": rule_set.name,
        "rules_name": rules_name(rule_set),
        "players": players,
        "rules": rules_of(rule_set, players),
        "requests": help_lines(hints),
        "clock": "",
        "sitting": None,
    }
    return render(request, "tables/guide.html", _PICTURES | context | more)
