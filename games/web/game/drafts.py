"""A move in the making: what is picked so far, what each further tap would pick, and when it can be confirmed.

A draft is spelled as a move that may still be incomplete, so it fits in an address. It is worked out from the
seat's view with the engine's own list of legal moves, and the page's script knows no rule.
"""

from dataclasses import dataclass, field, replace

from games.engine import CARDS, Buy, Move, Pass, Refusal, Reserve, ReserveDeck, Take, Tokens, View, parse, pile, play
from games.engine.gems import COLOURS, GEMS, GOLD, NO_TOKENS, beyond, minus, plus
from games.engine.legal import base_moves, completions
from games.engine.prices import nobles_due, usual_payment
from games.engine.rules import gold_for_reserving
from games.text.refusals import explain


@dataclass
class Draft:
    move: Move
    ready: bool = False  # `move` is whole and legal
    problem: str = ""  # why it can never be played
    gained: Tokens = NO_TOKENS
    given: Tokens = NO_TOKENS  # paid, or given back
    left: Tokens = NO_TOKENS  # in hand afterwards
    to_return: int = 0  # tokens still to choose
    returns: dict[int, Move] = field(default_factory=dict)  # by the gem that would go back
    swaps: dict[int, Move] = field(default_factory=dict)  # by the gem that gold would stand for
    nobles: dict[int, Move] = field(default_factory=dict)  # where one must be chosen
    visitors: tuple[int, ...] = ()  # the nobles that would come
    afresh: Move | None = None  # the same move without the choices made so far

    @property
    def kind(self) -> str:
        return {Take: "take", Buy: "buy", Reserve: "reserve", ReserveDeck: "deck", Pass: "pass"}[type(self.move)]

    @property
    def card(self) -> int:
        return self.move.card if isinstance(self.move, Buy | Reserve) else 0

    @property
    def deck(self) -> int:
        return self.move.level if isinstance(self.move, ReserveDeck) else 0

    @property
    def taken(self) -> Tokens:
        return self.move.tokens if isinstance(self.move, Take) else NO_TOKENS


class Picker:
    """For one seat. While it waits, it picks as if the turn were its own, for a plan."""

    def __init__(self, seen: View, seat: int, picked: str = "") -> None:
        self.state = seen._replace(mover=seat)
        self.hand = seen.hands[seat]
        self.openings = base_moves(self.state)
        self.unreadable = ""
        self.draft = self._draft(Pass()) if self.openings == [Pass()] and seen.mover == seat else None
        try:
            self.draft = self._draft(parse(picked)) if picked else self.draft
        except Refusal as refusal:
            self.unreadable = explain(refusal)

    def tap_token(self, gem: int) -> str | None:
        """What is picked after a tap on this pile: one more, a second of its colour, or none of it.

        None where a tap would do nothing.
        """
        taken = self.draft.taken if self.draft and not self.draft.problem else NO_TOKENS
        if self._leads_to_a_take(more := plus(taken, pile([gem]))):
            return str(Take(more))
        if not taken[gem]:
            return None
        return str(Take(tuple(0 if each == gem else count for each, count in enumerate(taken))))

    def tap_card(self, card: int) -> str:
        if self.draft and self.draft.card == card:
            return ""
        reserves = Buy(card) not in self.openings and Reserve(card) in self.openings
        return str(Reserve(card) if reserves else Buy(card))

    def tap_deck(self, level: int) -> str:
        return "" if self.draft and self.draft.deck == level else str(ReserveDeck(level))

    def ways_to_get(self, card: int) -> list[Move]:
        return [move for move in (Buy(card), Reserve(card)) if move in self.openings]

    def _leads_to_a_take(self, taken: Tokens) -> bool:
        return any(isinstance(move, Take) and not any(beyond(taken, move.tokens)) for move in self.openings)

    def _draft(self, move: Move) -> Draft:
        opening = _opening(move)
        if opening not in self.openings:
            if isinstance(opening, Take) and self._leads_to_a_take(opening.tokens):
                return Draft(opening, gained=opening.tokens, left=plus(self.hand.tokens, opening.tokens))
            return Draft(opening, problem=self._why_not(opening))
        whole = completions(self.state, opening)
        nobles = [each.noble for each in whole if each.noble is not None]
        move = replace(move, noble=move.noble if move.noble in nobles else None)
        draft = self._paying(move, whole) if isinstance(move, Buy) else self._receiving(move, whole)
        draft.left = minus(plus(self.hand.tokens, draft.gained), draft.given)
        draft.ready = draft.move in whole
        draft.nobles = {noble: replace(draft.move, noble=noble) for noble in nobles}
        draft.afresh = None if draft.move == opening else opening
        bonuses = plus(self.hand.bonuses, pile([CARDS[move.card].bonus] if isinstance(move, Buy) else []))
        draft.visitors = tuple(n for n in nobles_due(self.state.nobles, bonuses) if not nobles or n == move.noble)
        return draft

    def _paying(self, move: Buy, whole: list[Move]) -> Draft:
        usual = usual_payment(self.hand, move.card)
        payments = {each.payment for each in whole if isinstance(each, Buy)}
        move = move if move.payment in payments else replace(move, payment=None)
        paid = move.payment or usual
        with_gold = {gem: plus(minus(paid, pile([gem])), pile([GOLD])) for gem in COLOURS}
        swaps: dict[int, Move] = {gem: replace(move, payment=to) for gem, to in with_gold.items() if to in payments}
        return Draft(move, given=paid, swaps=swaps)

    def _receiving(self, move: Take | Reserve | ReserveDeck | Pass, whole: list[Move]) -> Draft:
        if isinstance(move, Pass):
            return Draft(move)
        ways = list(dict.fromkeys(each.returned for each in whole if not isinstance(each, Buy | Pass)))

        def possible(returned: Tokens) -> bool:
            return any(not any(beyond(returned, way)) for way in ways)

        back = ways[0] if len(ways) == 1 else move.returned if possible(move.returned) else NO_TOKENS
        further = {gem: plus(back, pile([gem])) for gem in GEMS}
        return Draft(
            replace(move, returned=back),
            gained=move.tokens if isinstance(move, Take) else gold_for_reserving(self.state),
            given=back,
            to_return=sum(ways[0]) - sum(back),
            returns={gem: replace(move, returned=more) for gem, more in further.items() if possible(more)},
        )

    def _why_not(self, opening: Move) -> str:
        try:
            play(self.state, opening)
        except Refusal as refusal:
            return explain(refusal)
        raise AssertionError(f"{opening} is legal, yet no opening")


def _opening(move: Move) -> Move:
    if isinstance(move, Buy):
        return Buy(move.card)
    return Pass() if isinstance(move, Pass) else replace(move, returned=NO_TOKENS, noble=None)
