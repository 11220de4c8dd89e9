"""Draws a position that is not the table of a running game, such as a puzzle, and lets a visitor pick a move in it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.core.declined import Declined
from games.engine import NOBLES, Move, View
from games.engine.parsing import MAX_MOVE_LENGTH
from games.play.board import board_of_view
from games.play.read_moves import legal_move
from games.reader.moves.reading import read_move
from games.text import _, move_command

from . import aria_labels
from .forms import QueryForm
from .move_picker import MovePicker

TRIED_FIELD = "try"  # holds the move that the visitor has confirmed or typed


@dataclass(frozen=True)
class StandaloneBoard:
    """A position to show on a page that extends `game/standalone_page.html`."""

    view: View  # drawn as it is, so it must hold no card that the visitor may not see
    names: Sequence[str]
    viewer: int | None  # the seat whose hand and prices are shown
    path: str = ""  # the page's own, which taps and the move are sent to; without it, no move can be picked
    fields: Mapping[str, str] = field(default_factory=dict)  # of the query, to send along with them
    posts: bool = False  # the move is sent by POST, because it changes something
    says_you: bool = True  # the viewer's seat is the visitor's own
    new_cards: Collection[int] = ()  # marked as just turned up
    marked_move: Move | None = None  # shown as if picked, where no move can be picked

    @property
    def takes_moves(self) -> bool:
        return bool(self.path) and self.viewer == self.view.mover and not self.view.over

    def tried_text(self, request: HttpRequest) -> str:
        """Return what the visitor has confirmed or typed, or "" if the request brings no move."""
        return (request.POST if self.posts else request.GET).get(TRIED_FIELD, "").strip() if self.takes_moves else ""

    def tried_move(self, request: HttpRequest) -> Move | None:
        """Return the request's move, legal and canonical, or None if it has none. Raises Declined, with offers."""
        text = self.tried_text(request)
        return read_legal_move(text, self.view, self.names) if text else None

    def answer_tap(self, request: HttpRequest) -> HttpResponse | None:
        """Return the parts that a tap changes, if the page's script asks for them. Call it before any slow work."""
        if "X-Picking" not in request.headers or not self.takes_moves:
            return None
        return render(request, "game/standalone_parts.html", self._context(request))

    def render(
        self, request: HttpRequest, template: str, context: Mapping[str, Any], refusal: Declined | None = None
    ) -> HttpResponse:
        """Render the page. `refusal` is what `tried_move` raised."""
        own = self._context(request) | {"refusal": refusal, "typed": self.tried_text(request) if refusal else ""}
        return self.answer_tap(request) or render(request, template, {**own, **context}, status=422 if refusal else 200)

    def _context(self, request: HttpRequest) -> dict[str, Any]:
        picker = self._picker(request) if self.takes_moves else None
        board = board_of_view(self.view, self.names, self.viewer)
        if not self.says_you:
            board = replace(board, seats=[replace(seat, is_viewer=False) for seat in board.seats])
        cards = [card for row in board.rows for card in row.cards if card]
        marked = self.marked_move and MovePicker(self.view, self.view.mover, [], str(self.marked_move)).draft
        return {
            "aria_labels": aria_labels,
            "NOBLES": NOBLES,
            "standalone": self,
            "board": board,
            "picker": picker,
            "draft": picker.draft if picker else None,
            "marked": None if picker else marked,
            "cards": {card.number: card for card in cards + (board.viewer.reserved if board.viewer else [])},
            "new_cards": self.new_cards,
            "clock_status": "",
            "max_move_length": MAX_MOVE_LENGTH,
        }

    def _picker(self, request: HttpRequest) -> MovePicker:
        query = QueryForm(request.GET)
        query.is_valid()
        picker = MovePicker(self.view, self.view.mover, [], query.cleaned_data.get("move", ""))
        for tap in query.cleaned_data["tap"]:
            picker.tap(tap)
        return picker


def read_legal_move(text: str, seen: View, names: Sequence[str] = ()) -> Move:
    """Read a command or own words, in any language, as a canonical move of the mover. Raises Declined, with offers."""
    if len(text) > MAX_MOVE_LENGTH:
        raise Declined(_("That is longer than {most} characters, so nothing was done.", most=MAX_MOVE_LENGTH))
    if reading := read_move([text], seen, names):
        return legal_move(reading, seen)
    example = move_command("take white blue green")
    raise Declined(_("That is not a move. Tap the board, or type one such as “{example}”.", example=example))
