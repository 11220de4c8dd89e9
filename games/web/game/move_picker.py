"""Builds a move from taps on the table page: what is picked so far, what a tap changes, and when it is legal.

A draft is written like a move, possibly incomplete, so it fits in a URL. It is computed from the seat's view and the
engine's legal moves, so the page's JavaScript needs no game rules.
"""

from contextlib import suppress

from games.engine import (
    CARDS,
    Buy,
    Move,
    Pass,
    Refusal,
    Reserve,
    ReserveDeck,
    State,
    Take,
    Tokens,
    View,
    parse,
    pile,
    play,
)
from games.engine.cards import LEVELS
from games.engine.gems import COLOURS, NO_TOKENS, plus
from games.engine.legal import base_moves
from games.play.planned_tokens import completed_choices
from games.text.refusals import explain

from .draft_move import DraftMove, can_complete_take, draft_move, offered_purchase


class MovePicker:
    """Holds one seat's `draft`, which begins as the text `picked` and changes with each tap.

    Out of turn, it treats the seat as the mover, so that the player can pick a move for their `plan`. That move comes
    after the plan's turns or, as a `second_choice`, in place of the last one.
    """

    def __init__(
        self, view: View, seat: int, plan: list[list[str]], picked: str = "", second_choice: bool = False
    ) -> None:
        self._view, self._seat, self._plan = view, seat, plan
        self.parse_error = ""
        self.draft: DraftMove | None = None
        self._look_ahead(second_choice)
        try:
            self._pick(parse(picked) if picked else None)
        except Refusal as refusal:
            self.parse_error = explain(refusal)
            self._pick(None)

    @property
    def text(self) -> str:
        return str(self.draft.move) if self.draft else ""

    @property
    def new_plan(self) -> list[list[str]]:
        """The plan with the draft added."""
        if self.second_choice:
            return [*self._plan[:-1], [*self._plan[-1], self.text]]
        return [*self._plan, [self.text]]

    @property
    def alternative(self) -> Move | None:
        """Buying the card that the draft reserves, or the reverse, if that is legal."""
        if self.draft is None or not self.draft.card:
            return None
        if self.draft.kind != "buy":
            return self._purchase(self.draft.card)
        return Reserve(self.draft.card) if Reserve(self.draft.card) in self.base_moves else None

    def tap(self, button: str) -> None:
        """Apply a tap on the page's button with this id, such as "pile-2". One that makes no sense does nothing."""
        name, _, digits = button.partition("-")
        number, draft = int(digits or 0), self.draft
        move = draft.move if draft else None
        if name == "pile" and number in COLOURS:
            move = self._after_token(number) if self.can_tap_token(number) else move
        elif name == "card" and number in CARDS:
            otherwise = Reserve(number) if Reserve(number) in self.base_moves else Buy(number)
            move = None if draft and draft.card == number else self._purchase(number) or otherwise
        elif name == "deck" and number in LEVELS:
            move = None if draft and draft.deck == number else ReserveDeck(number)
        elif name in ("then", "otherwise"):
            self._look_ahead(second_choice=name == "otherwise")
            move = (self._purchase(draft.card) if draft else None) or move
        elif name == "drop":
            move = None
        elif draft:
            choices = {"return": draft.returns, "swap": draft.gold_swaps, "noble": draft.nobles, "extra": draft.extras}
            chosen = choices.get(name, {}).get(number)
            move = chosen or {"instead": self.alternative, "afresh": draft.reset_move}.get(name) or move
        self._pick(move)

    def can_tap_token(self, gem: int) -> bool:
        if self._tokens_after_purchase:
            return gem in self._tokens_after_purchase
        return bool(self._taken[gem]) or can_complete_take(plus(self._taken, pile([gem])), self.base_moves)

    @property
    def _tokens_after_purchase(self) -> dict[int, Move]:
        """While there are any, a tap on a pile chooses among them, and does not begin a take."""
        return self.draft.extras if self.draft and self.draft.kind == "buy" else {}

    @property
    def _taken(self) -> Tokens:
        return self.draft.taken if self.draft and self.draft.kind == "take" and not self.draft.error else NO_TOKENS

    def _after_token(self, gem: int) -> Move | None:
        """A tap adds one token of that gem if it can, and otherwise puts back those already picked."""
        if self._tokens_after_purchase:
            return self._tokens_after_purchase[gem]
        if can_complete_take(more := plus(self._taken, pile([gem])), self.base_moves):
            return Take(more)
        fewer = tuple(0 if each == gem else count for each, count in enumerate(self._taken))
        return Take(fewer) if any(fewer) else None

    def _purchase(self, card: int) -> Buy | None:
        return offered_purchase(self.state, card) if Buy(card) in self.base_moves else None

    def _look_ahead(self, second_choice: bool) -> None:
        """Set the position to pick in: the table after the planned turns, as if no rival moved meanwhile."""
        self.second_choice = second_choice and bool(self._plan)
        self.state: State = self._view._replace(mover=self._seat)
        for choices in self._plan[:-1] if self.second_choice else self._plan:
            for choice in completed_choices(choices, View(self.state)):
                with suppress(Refusal):
                    self.state = play(self.state, choice.move)._replace(mover=self._seat, ending=None)
                    break
        self.hand = self.state.hands[self._seat]
        self.base_moves = base_moves(self.state)

    def _pick(self, move: Move | None) -> None:
        if move is None and self.base_moves == [Pass()] and self._view.mover == self._seat:
            move = Pass()
        self.draft = None if move is None else draft_move(self.state, self.base_moves, move)
