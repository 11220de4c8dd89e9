"""The analysis board: any position of a finished game, the master's opinion of each move, and moves of one's own."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from games.bots import LEVELS
from games.core.declined import Declined
from games.core.thinking_time import Busy
from games.engine import View, view
from games.engine.events import event
from games.study import opinions
from games.study.reviews import findings_of
from games.study.variations import Variation
from games.text.events import describe, headline, outcome
from games.text.reasons import mark_in_words
from games.text.seat_names import seat_name
from games.web.auth import SiteRequest
from games.web.flash import flash_declined
from games.web.game.access import Access
from games.web.game.standalone_board import StandaloneBoard

from .addresses import LINE_FIELD, analysis_path, read_variation, variation_path
from .chances import chance_in_percent
from .finished_games import require_finished_game

# Crawlers follow links but send no form. So a visitor who is unknown asks for the first search by POST, and gets this.
ASKED_COOKIE = "analysis"
_ASKED_SECONDS = 24 * 3600
_DEFAULT_LEVEL = "hard"


@require_safe
@require_finished_game
def analysis_page(request: SiteRequest, access: Access, position: int) -> HttpResponse:
    """Show the board as its mover saw it. A move that is tried leads to the board after it."""
    refusal = None
    try:
        variation = read_variation(access, position, request.GET)
    except Declined as declined:
        variation, refusal = Variation.read(access.loaded.history, position), declined
    board = _board(access, variation)
    try:
        if refusal is None and (move := board.tried_move(request)):
            return redirect(variation_path(access, variation.then(move)))
    except Declined as declined:
        refusal = declined
    if parts := board.answer_tap(request):
        return parts
    context = _position_context(access, variation) | _opinion_context(request, access, variation, board.view)
    return board.render(request, "practice/analysis.html", context, refusal)


@require_http_methods(["GET", "HEAD", "POST"])
@require_finished_game
def ask_the_bot(request: SiteRequest, access: Access, position: int) -> HttpResponse:
    path = analysis_path(access, position)
    with flash_declined(request):
        path = variation_path(access, read_variation(access, position, request.POST))
    response = redirect(f"{path}#opinion")
    if request.method == "POST":
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(ASKED_COOKIE, "1", _ASKED_SECONDS, secure=secure, httponly=True, samesite="Lax")
    return response


def _board(access: Access, variation: Variation) -> StandaloneBoard:
    history, state = variation.history, variation.history.state
    viewer = access.viewer if state.over else state.mover
    return StandaloneBoard(
        view(state, viewer),
        access.loaded.names,
        viewer,
        analysis_path(access, variation.position),
        {LINE_FIELD: variation.text} if variation.length else {},
        says_you=False,
        new_cards={event(history, history.position, viewer).turned_up} if history.position else (),
    )


def _position_context(access: Access, variation: Variation) -> dict[str, Any]:
    """Return the template variables that say where the board is, and where one can step or play on from it."""
    history, state, names = variation.history, variation.history.state, access.loaded.names
    position, last = variation.position, variation.game.position
    own_line = [
        (
            describe(event(history, position + length, state.mover), names),
            variation_path(access, variation.shortened(length)),
        )
        for length in range(1, variation.length + 1)
    ]
    steps = {
        "first": analysis_path(access, 0) if history.position else "",
        "previous": analysis_path(access, position - 1) if position else "",
        "next": analysis_path(access, position + 1) if position < last else "",
        "last": analysis_path(access, last) if position < last else "",
    }
    if variation.length:
        steps |= {"previous": variation_path(access, variation.shortened(variation.length - 1)), "next": ""}
    return {
        "access": access,
        "names": names,
        "variation": variation,
        "steps": steps,
        "own_line": own_line,
        "here": variation_path(access, variation),
        "last_move": headline(event(history, history.position, state.mover), names) if history.position else "",
        "outcome": outcome(state, names) if state.over else "",
        "own_seat": access.viewer if access.viewer in state.playing else variation.game.states[position].mover,
        "levels": {level: seat_name("", level) for level in LEVELS},
        "default_level": _DEFAULT_LEVEL,
    }


def _opinion_context(request: SiteRequest, access: Access, variation: Variation, seen: View) -> dict[str, Any]:
    """Return the rated moves, or else why there are none: the bot is busy, or has yet to be asked."""
    context: dict[str, Any] = {"rated": None, "busy": "", "percent": chance_in_percent, "mark_in_words": mark_in_words}
    if seen.over:
        return context
    # The move that was played is rated as it was paid for, even if the bot would pay otherwise.
    also = [variation.played] if variation.played else []
    context["reviewed_mark"] = _reviewed_mark(access, variation)
    if request.method != "GET" or not (access.player or ASKED_COOKIE in request.COOKIES):
        return context | {"rated": opinions.known_ratings(seen, also)}
    try:
        return context | {"rated": opinions.rate_moves(seen, also, access.player)}
    except Busy as busy:
        return context | {"busy": busy.message}


def _reviewed_mark(access: Access, variation: Variation) -> str:
    """Return the review's mark for the move that was played here, or "" if it has none."""
    findings = findings_of(access.loaded.game) if variation.played else None
    turns = findings.turns if findings else ()
    return next((turn.mark for turn in turns if turn.number == variation.position + 1), "")
