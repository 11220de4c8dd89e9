"""The page that steps through a line of a review: the bot's forecast after the better move, or after the played one."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from games.bots.review.lines import known_cards, restored_line
from games.engine import Buy, view
from games.engine.events import event
from games.study.reviews import findings_of
from games.text import _
from games.text.reasons import fault_in_words, move_in_words, reason_in_words
from games.web.auth import SiteRequest

from .access import Access, access_by_account, require_seat_link
from .standalone_board import StandaloneBoard


@require_safe
def line_page(request: SiteRequest, game_id: str, number: int, line: str, step: int) -> HttpResponse:
    return _serve_line(request, access_by_account(game_id, request.player), number, line, step)


@require_safe
@require_seat_link
def line_by_link(request: SiteRequest, access: Access, number: int, line: str, step: int) -> HttpResponse:
    return _serve_line(request, access, number, line, step)


def _serve_line(request: SiteRequest, access: Access, number: int, line: str, step: int) -> HttpResponse:
    """Show the table after `step` turns of the line, as the mover of entry `number` sees it."""
    loaded, findings = access.loaded, findings_of(access.loaded.game)
    turn = next((turn for turn in findings.turns if turn.number == number), None) if findings else None
    if turn is None or turn.reason is None or line not in ("better", "played"):
        raise Http404
    start = view(loaded.history.states[number - 1], turn.seat)
    steps = restored_line(start, turn.better_line if line == "better" else turn.played_line)
    if step > len(steps):
        raise Http404
    views = [start, *(each.after for each in steps)]
    shown, coming = views[step], steps[step].move if step < len(steps) else None
    is_hidden = isinstance(coming, Buy) and coming.card not in known_cards(shown)
    guessed = sorted(known_cards(shown) - known_cards(start))
    board = StandaloneBoard(
        shown,
        loaded.names,
        turn.seat,
        says_you=turn.seat == access.viewer,
        new_cards=guessed,
        marked_move=None if is_hidden else coming,
    )
    turns = [
        {
            "text": _("{name}: {move}", name=loaded.names[each.seat], move=move_in_words(each.move)),
            "is_guess": getattr(each.move, "card", None) not in {None, *known_cards(start)},
        }
        for each in steps
    ]
    context = {
        "access": access,
        "number": number,
        "line": line,
        "step": step,
        "turns": turns,
        "guessed": guessed,
        "new_label": _("guess"),
        "played": fault_in_words(event(loaded.history, number, turn.seat), loaded.names, turn.by_stand_in),
        "reason": reason_in_words(turn.reason, loaded.names),
    }
    return board.render(request, "game/review_line.html", context)
