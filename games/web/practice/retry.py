"""The page "Find the better move": the table before a mistake, where the visitor tries other moves."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games.bots.practice import Verdict
from games.bots.review.findings import Findings, Turn
from games.core.declined import Declined
from games.engine import parse, view
from games.engine.events import event
from games.study import opinions
from games.study.reviews import findings_of
from games.text import _
from games.text.events import headline
from games.text.reasons import chances_in_words, mark_in_words, reason_in_words
from games.web.auth import SiteRequest
from games.web.game.access import Access
from games.web.game.standalone_board import StandaloneBoard

from .addresses import analysis_path
from .chances import chance_in_percent
from .finished_games import require_finished_game


@require_safe
@require_finished_game
def retry_page(request: SiteRequest, access: Access, number: int) -> HttpResponse:
    """Judge the move in the query, if there is one. With `?answer`, show the better move."""
    if not 1 <= number <= access.loaded.game.position:
        raise Http404
    findings = findings_of(access.loaded.game)
    if findings is None:
        return redirect(f"{access.base_path}review/")
    turn = next((turn for turn in findings.turns if turn.number == number and turn.is_fault), None)
    if turn is None:
        messages.info(request, _("The review found no mistake at move {number}. Here is its position.", number=number))
        return redirect(analysis_path(access, number - 1))
    shows_answer = "answer" in request.GET
    board = _board(request, access, turn, shows_answer)
    context = _turn_context(access, findings, turn) | {"shows_answer": shows_answer, "trial": None}
    try:
        if tried := board.tried_move(request):
            trial = opinions.try_move(board.view, tried, context["played"], context["better"], access.player)
            context |= {"trial": trial, "tried": tried, "tried_path": analysis_path(access, number - 1, str(tried))}
            if trial.verdict is Verdict.BETTER:
                board, context["shows_answer"] = _board(request, access, turn, shows_answer=True), True
    except Declined as declined:
        return board.render(request, "practice/retry.html", context, declined)
    return board.render(request, "practice/retry.html", context)


def _board(request: SiteRequest, access: Access, turn: Turn, shows_answer: bool) -> StandaloneBoard:
    return StandaloneBoard(
        view(access.loaded.history.states[turn.number - 1], turn.seat),
        access.loaded.names,
        turn.seat,
        "" if shows_answer else request.path,
        says_you=access.viewer == turn.seat,
        marked_move=parse(turn.better) if shows_answer else None,
    )


def _turn_context(access: Access, findings: Findings, turn: Turn) -> dict[str, Any]:
    names, history = access.loaded.names, access.loaded.history
    faults = [each.number for each in findings.own_turns(turn.seat) if each.is_fault]
    following = next((number for number in faults if number > turn.number), None)
    return {
        "access": access,
        "names": names,
        "turn": turn,
        "played": parse(turn.played),
        "better": parse(turn.better),
        # The game is cut off there, so that a card which was drawn blind stays unseen.
        "headline": headline(event(history.until(turn.number), turn.number, None), names, turn.by_stand_in),
        "next_path": following and f"{access.base_path}retry/{following}/",
        "analysis_path": analysis_path(access, turn.number - 1),
        "better_path": analysis_path(access, turn.number - 1, turn.better),
        "percent": chance_in_percent,
        "mark_in_words": mark_in_words,
        "reason_in_words": reason_in_words,
        "chances_in_words": chances_in_words,
    }
