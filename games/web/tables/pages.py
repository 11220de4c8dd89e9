"""Putting the table's page together."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.boards import Board, ShownCard, board
from games.engine import NOBLES, Deal
from games.engine.events import event
from games.lobby.rematch import seat_in_rematch
from games.orders.obeying import Answer
from games.play import plans, talk
from games.records.verifying import read_seal
from games.web.charts import points_chart
from games.wording import _
from games.wording.commands import plan_command
from games.wording.events import headline, outcome
from games.wording.guide import clock_rule, rules_name

from . import labels, log
from .drafts import Picker
from .forms import LookForm
from .sittings import Sitting

PIECES = {"labels": labels, "NOBLES": NOBLES}  # what tables/pieces.html needs


def looked_for(request: HttpRequest) -> dict[str, Any]:
    form = LookForm(request.GET)
    form.is_valid()
    return form.cleaned_data


def table_page(request: HttpRequest, sitting: Sitting, position: int, answer: Answer | None = None) -> HttpResponse:
    """The table after `position` entries. `answer` is one that a redirect cannot carry, with its offers.

    A script that has only tapped something asks with `X-Picking` for the parts that a tap can change.
    """
    table, game, look = sitting.table, sitting.table.game, looked_for(request)
    shown = board(table, sitting.viewer, timezone.now(), position)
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
        "names": table.names,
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
        "longest": {"line": plans.MAX_LENGTH, "chat": talk.MAX_CHAT},
    }
    if "X-Picking" in request.headers and picker and not stale and not warning:
        return render(request, "tables/picking.html", context)
    seal = Deal.from_data(game.deal).seal(game.salt)
    context |= {
        "answer": answer,
        "warning": warning,
        "outcome": outcome(shown.view, table.names) if shown.view.over else "",
        "rules_name": rules_name(game.rule_set),
        "clock_rule": clock_rule(game.seconds_per_move, game.skip_weekends, game.on_timeout),
        "may_undo": sitting.seat is not None and table.history.last_move_of(sitting.seat.number) is not None,
        "to_undo": _to_undo(sitting),
        "rematch": seat_in_rematch(sitting.seat) if sitting.seat and game.rematch_id else None,
        "moves": log.moves_around(sitting, position),
        "talk": log.talk(sitting, look.get("chat")),
        "chart": points_chart(table.history),
        "seal": seal,
        "seal_asked": bool(look.get("seal")),
        "seal_given": read_seal(look.get("seal", "")),
    }
    return render(request, "tables/table.html", context, status=422 if answer and answer.refused else 200)


def _to_undo(sitting: Sitting) -> str:
    table = sitting.table
    number = table.history.last_move_of(table.game.undo_consent[0]) if table.game.undo_consent else None
    return headline(event(table.history, number, sitting.viewer), table.names) if number else ""


def _cards_in_reach(shown: Board) -> list[ShownCard]:
    on_table = [card for row in shown.rows for card in row.cards if card]
    return on_table + (shown.viewer.reserved if shown.viewer else [])
