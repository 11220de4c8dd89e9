"""Answers a form that was posted from the table page: runs its command, and decides which page follows."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from games.commands.submission import Answer
from games.engine import Undo
from games.text import _
from games.web.auth import SiteRequest

from .access import Access
from .actions import submit_form
from .forms import CommandForm
from .next_game import other_waiting_games
from .picking import draft_query
from .rematch_link import rematch_of
from .table_page import parse_query, render_table


def handle_post(request: SiteRequest, access: Access) -> HttpResponse:
    """Run the posted command and redirect. A refusal is rendered at once.

    A form's action has the move that was being picked in its query, so that chat or a refusal does not lose it.
    """
    if access.seat is None:
        raise PermissionDenied
    answer = submit_form(access.seat, CommandForm(request.POST), access.by_link)
    after = access.reloaded()
    position = after.loaded.game.position
    if answer.refused:
        return render_table(request, after, position, answer)
    query = parse_query(request)
    is_spent = "confirms" in request.POST or position != access.loaded.game.position
    kept = "" if is_spent else draft_query(query.get("move", ""), query.get("at") or 0, bool(query.get("otherwise")))
    if answer.asks_to_resign:
        return redirect(f"{access.base_path}{kept}{'&' if kept else '?'}resign=1#resign")
    if position > access.loaded.game.position and isinstance(after.loaded.history.entries[-1], Undo):
        answer.add(_("The move was taken back."))
    for sentence in answer.sentences:
        messages.success(request, sentence)
    if elsewhere := _other_page(request, after, answer):
        # A script must not follow this redirect itself: it would use up the messages and not show the page.
        return (
            HttpResponse(status=204, headers={"Location": elsewhere})
            if "X-Script" in request.headers
            else redirect(elsewhere)
        )
    if answer.offers:  # a hint: show it as a draft move, ready to confirm
        return redirect(access.base_path + draft_query(answer.offers[0], position) + "&hint=1")
    return redirect(access.base_path + kept + ("#chat-title" if request.POST.get("say") else ""))


def _other_page(request: SiteRequest, access: Access, answer: Answer) -> str:
    """Return the path of the page that the command leads to, or "" to stay at this table."""
    if answer.page:
        return answer.page
    if answer.guide:
        return f"{access.base_path}guide/"
    if answer.rematch and (rematch := rematch_of(access, request.player)) and rematch.started:
        return rematch.path
    player, loaded = request.player, access.loaded
    if answer.moved and player and player.goes_to_next_game and loaded.game.running:
        waiting = other_waiting_games(access, player)
        if waiting and waiting.next_path:
            return f"{waiting.next_path}&played=1"
    return ""
