"""Builds a move from taps on the table page: what is picked so far, what a tap changes, and when it is legal.

A draft is written like a move, possibly incomplete, so it fits in a URL. It is computed from the seat's view and the
engine's legal moves, so the page's JavaScript needs no game rules.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace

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
from games.engine.gems import COLOURS, GEMS, GOLD, NO_TOKENS, excess_over, minus, plus
from games.engine.legal import base_moves, completions
from games.engine.prices import nobles_due, usual_payment
from games.engine.rules import gold_for_reserving
from games.text.refusals import explain


@dataclass
class DraftMove:
    """A move that a player has begun to pick, with its effects and the choices that are still open."""

    move: Move
    ready: bool = False  # `move` is complete and legal
    error: str = ""  # why no further choice can make the move legal
    gained: Tokens = NO_TOKENS
    given: Tokens = NO_TOKENS  # paid, or given back
    held: Tokens = NO_TOKENS  # the player's tokens before they pay or give any back
    remaining: Tokens = NO_TOKENS  # the player's tokens after the move
    to_return: int = 0  # how many more tokens must be given back
    returns: dict[int, Move] = field(default_factory=dict)  # gem -> the move that also gives it back
    gold_swaps: dict[int, Move] = field(default_factory=dict)  # gem -> the move that pays gold in its place
    nobles: dict[int, Move] = field(default_factory=dict)  # noble -> the move that chooses it, if there is a choice
    visiting_nobles: tuple[int, ...] = ()
    reset_move: Move | None = None  # the same move without its payment, returned tokens or noble

    @property
    def kind(self) -> str:
        return {Take: "take", Buy: "buy", Reserve: "reserve", ReserveDeck: "deck", Pass: "pass"}[type(self.move)]

    @property
    def card(self) -> int:
        """The number of the card to buy or reserve, or 0."""
        return self.move.card if isinstance(self.move, Buy | Reserve) else 0

    @property
    def deck(self) -> int:
        """The level of the deck to reserve from, or 0."""
        return self.move.level if isinstance(self.move, ReserveDeck) else 0

    @property
    def taken(self) -> Tokens:
        return self.move.tokens if isinstance(self.move, Take) else NO_TOKENS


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
        other = Reserve(self.draft.card) if self.draft.kind == "buy" else Buy(self.draft.card)
        return other if other in self.base_moves else None

    def tap(self, button: str) -> None:
        """Apply a tap on the page's button with this id, such as "pile-2". One that makes no sense does nothing."""
        name, _, digits = button.partition("-")
        number, draft = int(digits or 0), self.draft
        move = draft.move if draft else None
        if name == "pile" and number in COLOURS:
            move = self._after_token(number) if self.can_tap_token(number) else move
        elif name == "card" and number in CARDS:
            reserves = Buy(number) not in self.base_moves and Reserve(number) in self.base_moves
            move = None if draft and draft.card == number else Reserve(number) if reserves else Buy(number)
        elif name == "deck" and number in LEVELS:
            move = None if draft and draft.deck == number else ReserveDeck(number)
        elif name in ("then", "otherwise"):
            self._look_ahead(second_choice=name == "otherwise")
            move = Buy(draft.card) if draft and Buy(draft.card) in self.base_moves else move
        elif name == "drop":
            move = None
        elif draft:
            choices = {"return": draft.returns, "swap": draft.gold_swaps, "noble": draft.nobles}.get(name, {})
            move = choices.get(number) or {"instead": self.alternative, "afresh": draft.reset_move}.get(name) or move
        self._pick(move)

    def can_tap_token(self, gem: int) -> bool:
        return bool(self._taken[gem]) or self._can_complete_take(plus(self._taken, pile([gem])))

    @property
    def _taken(self) -> Tokens:
        return self.draft.taken if self.draft and not self.draft.error else NO_TOKENS

    def _after_token(self, gem: int) -> Take | None:
        """A tap adds one token of that gem if it can, and otherwise puts back those already picked."""
        if self._can_complete_take(more := plus(self._taken, pile([gem]))):
            return Take(more)
        fewer = tuple(0 if each == gem else count for each, count in enumerate(self._taken))
        return Take(fewer) if any(fewer) else None

    def _look_ahead(self, second_choice: bool) -> None:
        """Set the position to pick in: the table after the planned turns, as if no rival moved meanwhile."""
        self.second_choice = second_choice and bool(self._plan)
        self.state: State = self._view._replace(mover=self._seat)
        for choices in self._plan[:-1] if self.second_choice else self._plan:
            for choice in choices:
                with suppress(Refusal):
                    self.state = play(self.state, parse(choice))._replace(mover=self._seat, ending=None)
                    break
        self.hand = self.state.hands[self._seat]
        self.base_moves = base_moves(self.state)

    def _pick(self, move: Move | None) -> None:
        if move is None and self.base_moves == [Pass()] and self._view.mover == self._seat:
            move = Pass()
        self.draft = None if move is None else self._build_draft(move)

    def _can_complete_take(self, taken: Tokens) -> bool:
        return any(isinstance(move, Take) and not any(excess_over(taken, move.tokens)) for move in self.base_moves)

    def _build_draft(self, move: Move) -> DraftMove:
        base = _base_move(move)
        if base not in self.base_moves:
            if isinstance(base, Take) and self._can_complete_take(base.tokens):
                return DraftMove(base, gained=base.tokens, remaining=plus(self.hand.tokens, base.tokens))
            return DraftMove(base, error=self._explain_illegal(base))
        legal_moves = completions(self.state, base)
        nobles = [each.noble for each in legal_moves if each.noble is not None]
        move = replace(move, noble=move.noble if move.noble in nobles else None)
        draft = self._draft_buy(move, legal_moves) if isinstance(move, Buy) else self._draft_gain(move, legal_moves)
        draft.held = plus(self.hand.tokens, draft.gained)
        draft.remaining = minus(draft.held, draft.given)
        draft.ready = draft.move in legal_moves
        draft.nobles = {noble: replace(draft.move, noble=noble) for noble in nobles}
        draft.reset_move = None if draft.move == base else base
        bonuses = plus(self.hand.bonuses, pile([CARDS[move.card].bonus] if isinstance(move, Buy) else []))
        due = nobles_due(self.state.nobles, bonuses)
        draft.visiting_nobles = tuple(noble for noble in due if not nobles or noble == move.noble)
        return draft

    def _draft_buy(self, move: Buy, legal_moves: list[Move]) -> DraftMove:
        """Draft a purchase, with the gems that gold could replace in its payment."""
        usual = usual_payment(self.hand, move.card, self.state.rules)
        payments = {each.payment for each in legal_moves if isinstance(each, Buy)}
        move = move if move.payment in payments else replace(move, payment=None)
        paid = move.payment or usual
        with_gold = {gem: plus(minus(paid, pile([gem])), pile([GOLD])) for gem in COLOURS}
        gold_swaps: dict[int, Move] = {
            gem: replace(move, payment=payment) for gem, payment in with_gold.items() if payment in payments
        }
        return DraftMove(move, given=paid, gold_swaps=gold_swaps)

    def _draft_gain(self, move: Take | Reserve | ReserveDeck | Pass, legal_moves: list[Move]) -> DraftMove:
        """Draft a take, reserve or pass, with any tokens that must be given back."""
        if isinstance(move, Pass):
            return DraftMove(move)
        valid_returns = list(dict.fromkeys(each.returned for each in legal_moves if not isinstance(each, Buy | Pass)))

        def possible(returned: Tokens) -> bool:
            return any(not any(excess_over(returned, valid)) for valid in valid_returns)

        returned = (
            valid_returns[0] if len(valid_returns) == 1 else move.returned if possible(move.returned) else NO_TOKENS
        )
        one_more = {gem: plus(returned, pile([gem])) for gem in GEMS}
        return DraftMove(
            replace(move, returned=returned),
            gained=move.tokens if isinstance(move, Take) else gold_for_reserving(self.state),
            given=returned,
            to_return=sum(valid_returns[0]) - sum(returned),
            returns={gem: replace(move, returned=more) for gem, more in one_more.items() if possible(more)},
        )

    def _explain_illegal(self, base: Move) -> str:
        try:
            play(self.state, base)
        except Refusal as refusal:
            return explain(refusal)
        raise AssertionError(f"{base} is legal, yet not among the base moves")


def _base_move(move: Move) -> Move:
    """Return the move without its payment, returned tokens or choice of noble."""
    if isinstance(move, Buy):
        return Buy(move.card)
    return Pass() if isinstance(move, Pass) else replace(move, returned=NO_TOKENS, noble=None)
