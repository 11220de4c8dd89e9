"""Putting the table's page together."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.commands.submission import Answer
from games.engine import NOBLES, Deal
from games.engine.events import event
from games.lobby.rematch import seat_in_rematch
from games.play import chat, plans
from games.play.board import Board, ShownCard, build_board
from games.records.seal import read_seal
from games.text import _
from games.text.commands import plan_command
from games.text.events import headline, outcome
from games.text.guide import clock_rule, rules_name
from games.web.charts import points_chart

from . import labels, log
from .access import Access
from .drafts import Picker
from .forms import QueryForm

PIECES = {"labels": labels, "NOBLES": NOBLES}  # what tables/pieces.html needs


def looked_for(request: HttpRequest) -> dict[str, Any]:
    form = QueryForm(request.GET)
    form.is_valid()
    return form.cleaned_data


def table_page(request: HttpRequest, sitting: Access, position: int, answer: Answer | None = None) -> HttpResponse:
    """The table after `position` entries. `answer` is one that a redirect cannot carry, with its offers.

    A script that has only tapped something asks with `X-Picking` for the parts that a tap can change.
    """
    loaded, game, look = sitting.loaded, sitting.loaded.game, looked_for(request)
    shown = build_board(loaded, sitting.viewer, timezone.now(), position)
    live, picked = position == game.position, "" if answer else look.get("move", "")
    stale = look.get("at") not in (None, game.position)
    picker = None
    if live and sitting.playing and sitting.seat:
        picker = Picker(shown.view, sitting.seat.number, "" if stale else picked)
    warning = picker.unreadable if picker else ""
    if picked and stale and sitting.seat:
        warning = _("That move was picked for an earlier turn. Nothing was played; this is the table now.")
    news = log.news(sitting, position)
    context = {
        **PIECES,
        "sitting": sitting,
        "game": game,
        "names": loaded.names,
        "board": shown,
        "live": live,
        "my_turn": picker is not None and game.mover == sitting.viewer,
        "picker": picker,
        "draft": picker and picker.draft,
        "cards": {card.number: card for card in _cards_in_reach(shown)},
        "news": news,
        "new_cards": {line.event.turned_up for line in news},
        "plan": plan_command(sitting.seat.plan) if sitting.seat and sitting.seat.plan else "",
        "plan_command": plan_command,
        "typed": request.POST if answer and answer.refused else {},
        "longest": {"line": plans.MAX_LENGTH, "chat": chat.MAX_CHAT_LENGTH},
    }
    if "X-Picking" in request.headers and picker and not stale and not warning:
        return render(request, "tables/picking.html", context)
    seal = Deal.from_data(game.deal).seal(game.salt)
    context |= {
        "answer": answer,
        "warning": warning,
        "outcome": outcome(shown.view, loaded.names) if shown.view.over else "",
        "rules_name": rules_name(game.rule_set),
        "clock_rule": clock_rule(game.seconds_per_move, game.skip_weekends, game.on_timeout),
        "may_undo": sitting.seat is not None and loaded.history.last_move_of(sitting.seat.number) is not None,
        "to_undo": _to_undo(sitting),
        "rematch": seat_in_rematch(sitting.seat) if sitting.seat and game.rematch_id else None,
        "moves": log.moves_around(sitting, position),
        "talk": log.talk(sitting, look.get("chat")),
        "chart": points_chart(loaded.history),
        "seal": seal,
        "seal_asked": bool(look.get("seal")),
        "seal_given": read_seal(look.get("seal", "")),
    }
    return render(request, "tables/table.html", context, status=422 if answer and answer.refused else 200)


def _to_undo(sitting: Access) -> str:
    loaded = sitting.loaded
    number = loaded.history.last_move_of(loaded.game.undo_consent[0]) if loaded.game.undo_consent else None
    return headline(event(loaded.history, number, sitting.viewer), loaded.names) if number else ""


def _cards_in_reach(shown: Board) -> list[ShownCard]:
    on_table = [card for row in shown.rows for card in row.cards if card]
    return on_table + (shown.viewer.reserved if shown.viewer else [])
