"""The page of a puzzle: today's, any other, or one that was mailed. It takes moves, and shows the solution."""

from dataclasses import dataclass
from datetime import date
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone, translation
from django.views.decorators.http import require_http_methods, require_safe

from games.core import tokens
from games.core.declined import Declined
from games.engine import Move
from games.models import MailedPuzzle, Player
from games.puzzles import attempts, stock, streaks, subscriptions, wording
from games.puzzles.attempts import Verdict
from games.puzzles.puzzle import Puzzle
from games.text import _, format_day
from games.web.auth import SiteRequest
from games.web.errors import error_page, invalid_link
from games.web.game.standalone_board import StandaloneBoard

from .progress import FIELD, Progress

Outcome = MailedPuzzle.Outcome


@dataclass(frozen=True)
class Visit:
    """Who has opened which puzzle, and at which address."""

    request: SiteRequest
    puzzle: Puzzle
    path: str
    player: Player | None
    mailed: MailedPuzzle | None  # the player's daily puzzle, for which an answer here counts
    by_link: bool = False

    def url(self, progress: Progress, **more: int) -> str:
        return f"{self.path}?{urlencode({FIELD: progress.to_text(self.puzzle), **more})}"


@require_safe
def todays_puzzle(request: SiteRequest) -> HttpResponse:
    """Its forms go to the puzzle's own address, so that midnight does not change the puzzle under a solver."""
    return _serve(_public_visit(request, stock.of_day(_today(request.player))))


@require_http_methods(["GET", "HEAD", "POST"])
def any_puzzle(request: SiteRequest, puzzle_id: str) -> HttpResponse:
    puzzle = stock.find(puzzle_id)
    return _serve(_public_visit(request, puzzle)) if puzzle else _gone(request)


@require_http_methods(["GET", "HEAD", "POST"])
def mailed_puzzle(request: SiteRequest, token: str) -> HttpResponse:
    player, decoded = tokens.verify_player(token, tokens.Purpose.PUZZLE_LINK), tokens.decode(token)
    if player is None or decoded is None:
        return invalid_link(request)
    translation.activate(player.language)
    mailed = player.mailed_puzzles.filter(day=date.fromordinal(decoded.detail)).first()
    puzzle = stock.find(mailed.puzzle) if mailed else None
    return _serve(Visit(request, puzzle, request.path, player, mailed, by_link=True)) if puzzle else _gone(request)


def _gone(request: SiteRequest) -> HttpResponse:
    advice = _("Old puzzles make room for new ones. Today's is under “Puzzles”.")
    return error_page(request, 404, _("There is no such puzzle"), advice)


def _today(player: Player | None) -> date:
    return subscriptions.local_day(player, timezone.now()) if player else timezone.now().date()


def _public_visit(request: SiteRequest, puzzle: Puzzle) -> Visit:
    player = request.player
    mailed = player.mailed_puzzles.filter(puzzle=puzzle.id).order_by("day").last() if player else None
    counts = mailed and streaks.is_open(mailed, timezone.now())
    return Visit(request, puzzle, reverse("puzzle", args=[puzzle.id]), player, mailed if counts else None)


def _serve(visit: Visit) -> HttpResponse:
    request, puzzle = visit.request, visit.puzzle
    progress = Progress.from_text(puzzle, request.POST.get(FIELD) or request.GET.get(FIELD, ""))
    if "give_up" in request.POST:
        _count(visit, Outcome.SHOWN, None)
        return redirect(visit.url(Progress(gave_up=True)))
    if progress.gave_up:
        return _show_solution(visit, progress)
    board = StandaloneBoard(
        puzzle.after(progress.played).view(puzzle.seat),
        wording.names(puzzle),
        puzzle.seat,
        path=visit.path,
        fields={FIELD: Progress(progress.played).to_text(puzzle)} if progress.played else {},
        posts=True,
    )
    if parts := board.answer_tap(request):
        return parts
    try:
        if move := board.tried_move(request):
            return redirect(visit.url(_try_move(visit, progress, move)))
    except Declined as refusal:
        return board.render(request, "puzzles/puzzle.html", _context(visit, Progress(progress.played)), refusal)
    return board.render(request, "puzzles/puzzle.html", _context(visit, progress))


def _try_move(visit: Visit, progress: Progress, move: Move) -> Progress:
    """Raises Declined if the solver is busy. A first move has been counted by then."""
    if not progress.played and (verdict := attempts.judge_first_move(visit.puzzle, move)) is not Verdict.NEARLY:
        _count(visit, Outcome.RIGHT if verdict is Verdict.RIGHT else Outcome.WRONG, move)
    return progress.after(attempts.play_on(visit.puzzle, progress.played, move, visit.player))


def _count(visit: Visit, outcome: Outcome, move: Move | None) -> None:
    stock.ask_for_more()
    if visit.mailed and streaks.record(visit.mailed, outcome, move, timezone.now()) == Outcome.LATE:
        messages.warning(visit.request, wording.too_late())


def _show_solution(visit: Visit, progress: Progress) -> HttpResponse:
    puzzle, steps = visit.puzzle, range(len(visit.puzzle.line) + 1)
    step = next((each for each in steps if str(each) == visit.request.GET.get("step")), 0)
    seen, coming = puzzle.after(puzzle.line[:step]).view(puzzle.seat), next(iter(puzzle.line[step:]), None)
    marked = coming if seen.mover == puzzle.seat else None
    board = StandaloneBoard(seen, wording.names(puzzle), puzzle.seat, marked_move=marked)
    context = _context(visit, progress) | {
        "solution": wording.solution(puzzle),
        "moves": wording.moves_in_words(puzzle, puzzle.line),
        "step": step,
        "previous_step": visit.url(progress, step=step - 1) if step else "",
        "next_step": visit.url(progress, step=step + 1) if coming else "",
    }
    return board.render(visit.request, "puzzles/solution.html", context)


def _context(visit: Visit, progress: Progress) -> dict[str, Any]:
    puzzle, player, played, now = visit.puzzle, visit.player, progress.played, timezone.now()
    today, mailed, is_solved = _today(player), visit.mailed, puzzle.after(played).state.over
    if stock.of_day(today).id == puzzle.id:
        title = _("Today's puzzle")
    else:
        title = _("The puzzle of {day}", day=format_day(mailed.day)) if mailed else _("Puzzle")
    by_grade, streak = stock.ids_by_grade(today), streaks.streak_of(player, now) if player else None
    return {
        "visit": visit,
        "title": title,
        "goal": _("Solved!") if is_solved else wording.goal(puzzle.turns_left(played)),
        "grade": wording.grade_name(puzzle.grade),
        "task": wording.task(puzzle),
        "facts": wording.facts(puzzle, played),
        "is_solved": is_solved,
        "miss": progress.miss and wording.verdict(puzzle, progress.miss, played),
        "is_nearly": progress.miss and progress.miss.verdict is Verdict.NEARLY,
        "moves": wording.moves_in_words(puzzle, played),
        "has_begun": bool(played),
        "counts": bool(mailed and not mailed.answered_at and streaks.is_open(mailed, now)),
        "streak": wording.streak(streak) if streak and (mailed or streak.best) else "",
        "is_subscribed": bool(player and subscriptions.is_subscribed(player)),
        "grades": [(wording.grade_name(grade), _following(ids, puzzle, today)) for grade, ids in by_grade.items()],
        "next_id": _following(by_grade.get(puzzle.grade, [puzzle.id]), puzzle, today),
    }


def _following(ids: list[str], puzzle: Puzzle, today: date) -> str:
    """Return the id after the puzzle's own. A list that lacks it is entered at a place that changes each day."""
    start = ids.index(puzzle.id) + 1 if puzzle.id in ids else today.toordinal() + sum(map(ord, puzzle.id))
    return ids[start % len(ids)]
