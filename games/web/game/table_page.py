"""Builds the template context of a game's table page and renders it."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.clocks.deadlines import turn_schedule
from games.commands.submission import Answer
from games.core import eras, incidents
from games.engine import NOBLES, Deal, Ending
from games.models import Move
from games.play import chat, hints, plans, resignation
from games.play.board import Board, ShownCard, build_board
from games.play.clock_status import why_clock_waits
from games.records.seal import read_seal
from games.text import _
from games.text.commands import plan_command
from games.text.rules import clock_rule, rules_name
from games.tournaments.game_wording import outcome_sentences, pairing_of
from games.web.auth import SiteRequest
from games.web.charts import points_chart
from games.web.live.visitors import live_path

from . import aria_labels, history_and_chat
from .access import Access
from .forms import QueryForm
from .lesson_panel import lesson_panel, offers_lesson
from .next_game import other_waiting_games
from .picking import Picking, draft_query, read_picking
from .rematch_link import rematch_of
from .table_notices import new_remarks, table_notices
from .tournament_note import tournament_note

PIECE_CONTEXT = {"aria_labels": aria_labels, "NOBLES": NOBLES}  # the variables that game/piece_macros.html needs


def parse_query(request: HttpRequest) -> dict[str, Any]:
    """Return the valid fields of the request's query string."""
    form = QueryForm(request.GET)
    form.is_valid()
    return form.cleaned_data


def is_refresh(request: HttpRequest) -> bool:
    """Return whether the page's script asks by itself, so that nobody may be looking."""
    return request.headers.get("X-Purpose") == "refresh"


def render_table(request: SiteRequest, access: Access, position: int, answer: Answer | None = None) -> HttpResponse:
    """Render the table as it was after `position` history entries.

    `answer` is a refusal, which a redirect could not carry because it offers other commands. A request with the
    `X-Picking` header (the page's script, after a tap) gets only the board and the bar below it, if that is enough.
    """
    loaded, game, query = access.loaded, access.loaded.game, parse_query(request)
    live = position == game.position
    picking = read_picking(access, query) if live else Picking()
    picker = picking.picker
    board = build_board(loaded, access.viewer, timezone.now(), position, picker.hand if picker else None)
    my_turn = picker is not None and game.mover == access.viewer
    replies_fail = live and game.running and incidents.is_open(incidents.Kind.MAIL_IN)
    recent_moves = history_and_chat.recent_moves(access, position)
    pairing = pairing_of(game)
    lesson = lesson_panel(access, position)
    context = {
        **PIECE_CONTEXT,
        "access": access,
        "game": game,
        "names": loaded.names,
        "board": board,
        "live": live,
        "era": eras.current_era(),
        "my_turn": my_turn,
        "picker": picker,
        "draft": picker and picker.draft,
        "draft_query": draft_query(picker.text, position, picker.second_choice) if picker else "",
        "cards": {card.number: card for card in _pickable_cards(board)},
        "recent_moves": recent_moves,
        "new_cards": {line.event.turned_up for line in recent_moves},
        "plan": plan_command(access.seat.plan) if access.seat and access.seat.plan else "",
        "plan_command": plan_command,
        "deadline": _deadline(access) if live and not replies_fail else None,  # it moves while they fail
        "waiting": other_waiting_games(access, request.player) if live and _shows_waiting(request, access) else None,
        "has_just_played": query.get("played"),
        "rematch": rematch_of(access, request.player),
        "lesson": lesson,
        "marked": lesson and lesson.marked,
        "offers_lesson": my_turn and offers_lesson(access),
        "tournament": tournament_note(game, pairing, access.zone),
    }
    if "X-Picking" in request.headers and picker and not picking.warning and query.get("at") == position:
        return render(request, "game/board_and_bar.html", context)
    seal = Deal.from_data(game.deal).seal(game.salt)
    # Without a script, a notice that was closed would come back with every tap.
    shows_notices = live and not (query.get("tap") and "X-Picking" not in request.headers)
    outcome = outcome_sentences(loaded, pairing) if board.view.over else []
    chat_lines = history_and_chat.chat_page(access, query.get("chat"))
    context |= {
        "is_refresh": is_refresh(request),
        "live_path": live_path(game, access.seat),
        "answer": answer,
        "warning": picking.warning,
        "notices": table_notices(access) if live else [],
        "shows_notices": shows_notices,
        "new_remarks": new_remarks(access, chat_lines) if live and not query.get("chat") else [],
        "asks_to_resign": query.get("resign"),
        "resign_question": resignation.question(),
        "submitted": request.POST if answer else {},
        "max_length": {"line": plans.MAX_PLAN_LENGTH, "chat": chat.MAX_CHAT_LENGTH},
        "clock_status": _clock_status(access, replies_fail) if live else "",
        "outcome": " ".join(outcome),
        # The header has two lines, which the reasons for settling a game would overflow.
        "short_outcome": " ".join(outcome[-1:] if board.view.ending is Ending.CLOSED else outcome),
        "rules_name": rules_name(game.rule_set),
        "clock_rule": clock_rule(game.seconds_per_move, game.skip_weekends, game.on_timeout),
        "allows_hints": hints.allows_hints(game, loaded.seats),
        "may_undo": access.seat is not None and loaded.last_move_of(access.seat.number) is not None,
        "moves": history_and_chat.history_page(access, position),
        "chat_lines": chat_lines,
        "chart": points_chart(loaded.history),
        "seal": seal,
        "checking_seal": bool(query.get("seal")),
        "submitted_seal": read_seal(query.get("seal", "")),
    }
    return render(request, "game/table_page.html", context, status=422 if answer else 200)


def _shows_waiting(request: SiteRequest, access: Access) -> bool:
    """A visitor by link hears of their other games after a move, even if a bot or a plan has answered it at once."""
    loaded = access.loaded
    came_straight_back = loaded.sources[-1:] in ((Move.Source.BOT,), (Move.Source.PLAN,))
    return loaded.game.mover != access.viewer or not access.by_link or request.player is not None or came_straight_back


def _deadline(access: Access) -> datetime | None:
    """Return the turn's deadline while its clock runs. It is computed anew, since an outage may have moved it."""
    game, mover, now = access.loaded.game, access.loaded.mover, timezone.now()
    if mover is None or mover.player is None or game.clock_from is None or game.clock_from > now:
        return None
    return turn_schedule(game, mover.player, game.clock_from).deadline


def _clock_status(access: Access, replies_fail: bool) -> str:
    """Tell a player what keeps the clock from running, or return "" if nothing is wrong."""
    if access.seat is None or not access.loaded.game.running:
        return ""
    if replies_fail:
        return _("Replies by mail may not be reaching the site, so no clock is running. You can move here.")
    return why_clock_waits(access.loaded, access.seat, timezone.now())


def _pickable_cards(board: Board) -> list[ShownCard]:
    """Return the face-up cards and the viewer's own reserved cards."""
    on_table = [card for row in board.rows for card in row.cards if card]
    return on_table + (board.viewer.reserved if board.viewer else [])
