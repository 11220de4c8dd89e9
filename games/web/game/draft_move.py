"""Works out what a partly picked move would do, and which choices it leaves open."""

from dataclasses import dataclass, field, replace

from games.engine import CARDS, Buy, Move, Pass, Refusal, Reserve, ReserveDeck, State, Take, Tokens, pile, play
from games.engine.gems import COLOURS, GEMS, GOLD, NO_TOKENS, excess_over, minus, plus
from games.engine.legal import completions
from games.engine.modules import module_of
from games.engine.prices import nobles_due, thrifty_payment, usual_payment
from games.engine.rules import gold_for_reserving
from games.text.refusals import explain


@dataclass
class DraftMove:
    """A move that a player has begun to pick, with its effects and the choices that are still open."""

    move: Move
    ready: bool = False  # `move` is complete and legal
    error: str = ""  # why no further choice can make the move legal
    paid: Tokens = NO_TOKENS
    gained: Tokens = NO_TOKENS
    held: Tokens = NO_TOKENS  # the player's tokens before they give any back
    to_return: int = 0  # how many more tokens must be given back
    returns: dict[int, Move] = field(default_factory=dict)  # gem -> the move that also gives it back
    gold_swaps: dict[int, Move] = field(default_factory=dict)  # gem -> the move that pays gold in its place
    payment_changed: bool = False  # from the one that a tap on the card offers
    extras: dict[int, Move] = field(default_factory=dict)  # gem -> the move with it as a trading post's extra token
    needs_extra: bool = False  # the extra token is not chosen yet, and may not be left out
    nobles: dict[int, Move] = field(default_factory=dict)  # noble -> the move that chooses it, if there is a choice
    visiting_nobles: tuple[int, ...] = ()
    meets: tuple[int, ...] = ()  # the cities that the move meets, or the trading posts that it opens
    reset_move: Move | None = None  # the same move without the choices that followed its first taps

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
        """The tokens that were picked from the bank."""
        return self.move.tokens if isinstance(self.move, Take) else _extra_token(self.move)

    @property
    def returned(self) -> Tokens:
        return _returned(self.move)

    @property
    def remaining(self) -> Tokens:
        """The player's tokens after the move."""
        return minus(self.held, self.returned)

    @property
    def offers_extra(self) -> bool:
        """Whether an extra token is there for the taking, and none is chosen yet."""
        return bool(self.extras) and not any(_extra_token(self.move))


def draft_move(state: State, base_moves: list[Move], move: Move) -> DraftMove:
    """Draft `move` for the mover, who has these `base_moves`. Any of its choices that is not legal is dropped."""
    base, hand = _base_move(move), state.hands[state.mover]
    thirds = _third_tokens(base, base_moves)
    if base not in base_moves:
        if isinstance(base, Take) and can_complete_take(base.tokens, base_moves):
            held = plus(hand.tokens, base.tokens)
            return DraftMove(base, gained=base.tokens, held=held, extras=thirds, needs_extra=bool(thirds))
        return DraftMove(base, error=_explain_illegal(state, base))
    legal_moves = completions(state, base)
    nobles = [each.noble for each in legal_moves if each.noble is not None]
    move = replace(move, noble=move.noble if move.noble in nobles else None)
    if isinstance(move, Buy):
        draft = _draft_buy(state, move, [each for each in legal_moves if isinstance(each, Buy)])
    else:
        draft = DraftMove(move, gained=_gain(state, move), extras=thirds)
    _add_returns(draft, legal_moves)
    draft.held = plus(minus(hand.tokens, draft.paid), draft.gained)
    draft.ready = draft.move in legal_moves
    draft.nobles = {noble: replace(draft.move, noble=noble) for noble in nobles}
    afresh = offered_purchase(state, base.card) if isinstance(base, Buy) else base
    draft.reset_move = None if draft.move == afresh else afresh
    bonuses = plus(hand.bonuses, pile([CARDS[move.card].bonus] if isinstance(move, Buy) else []))
    due = nobles_due(state.nobles, bonuses)
    draft.visiting_nobles = tuple(noble for noble in due if not nobles or noble == move.noble)
    # No choice within a move changes what it meets, so any completion will do.
    draft.meets = module_of(state.rules).newly_met(hand, play(state, legal_moves[0]).hands[state.mover])
    return draft


def offered_purchase(state: State, card: int) -> Buy:
    """Return the purchase that a tap on a card picks. Its payment spends no token that its gold could pay for."""
    hand = state.hands[state.mover]
    thrifty = thrifty_payment(hand, card, state.rules)
    return Buy(card, None if thrifty == usual_payment(hand, card, state.rules) else thrifty)


def can_complete_take(taken: Tokens, base_moves: list[Move]) -> bool:
    return any(isinstance(move, Take) and not any(excess_over(taken, move.tokens)) for move in base_moves)


def _draft_buy(state: State, move: Buy, legal_moves: list[Buy]) -> DraftMove:
    """Draft a purchase, with the other ways to pay and the extra tokens that this payment leaves in the bank."""
    payments = {each.payment for each in legal_moves}
    move = move if move.payment in payments else replace(move, payment=None)
    paid = move.payment or usual_payment(state.hands[state.mover], move.card, state.rules)
    takes = {each.taken for each in legal_moves if each.payment == move.payment}
    move = move if move.taken in takes else replace(move, taken=NO_TOKENS)
    swaps = {gem: _with_gold_for(gem, paid, [each for each in payments if each]) for gem in COLOURS}
    return DraftMove(
        move,
        paid=paid,
        gained=move.taken,
        gold_swaps={gem: replace(move, payment=payment) for gem, payment in swaps.items() if payment},
        payment_changed=move.payment != offered_purchase(state, move.card).payment,
        extras={gem: replace(move, taken=pile([gem]), returned=NO_TOKENS) for gem in COLOURS if pile([gem]) in takes},
        needs_extra=move.taken not in takes,
    )


def _with_gold_for(gem: int, paid: Tokens, payments: list[Tokens]) -> Tokens | None:
    """Return the payment that keeps some of this gem for the least gold, and as many as that gold allows."""
    others = [each for each in COLOURS if each != gem]
    fewer = [each for each in payments if each[gem] < paid[gem] and all(each[other] == paid[other] for other in others)]
    return min(fewer, key=lambda payment: (payment[GOLD], payment[gem]), default=None)


def _third_tokens(move: Move, base_moves: list[Move]) -> dict[int, Move]:
    """Return the takes that add a token of another colour to a pair."""
    if not isinstance(move, Take) or 2 not in move.tokens:
        return {}
    takes = {gem: Take(plus(move.tokens, pile([gem]))) for gem in COLOURS}
    return {gem: take for gem, take in takes.items() if take in base_moves}


def _add_returns(draft: DraftMove, legal_moves: list[Move]) -> None:
    """Add to the draft how many tokens must be given back, and which may be."""
    move = draft.move
    if isinstance(move, Pass):
        return
    if isinstance(move, Buy):
        so_far = (move.payment, move.taken)
        legal_moves = [each for each in legal_moves if isinstance(each, Buy) and (each.payment, each.taken) == so_far]
    valid_returns = list(dict.fromkeys(map(_returned, legal_moves))) or [NO_TOKENS]

    def possible(returned: Tokens) -> bool:
        return any(not any(excess_over(returned, valid)) for valid in valid_returns)

    returned = valid_returns[0] if len(valid_returns) == 1 else move.returned if possible(move.returned) else NO_TOKENS
    one_more = {gem: plus(returned, pile([gem])) for gem in GEMS}
    draft.move = replace(move, returned=returned)
    draft.to_return = sum(valid_returns[0]) - sum(returned)
    draft.returns = {gem: replace(move, returned=more) for gem, more in one_more.items() if possible(more)}


def _gain(state: State, move: Move) -> Tokens:
    return move.tokens if isinstance(move, Take) else NO_TOKENS if isinstance(move, Pass) else gold_for_reserving(state)


def _extra_token(move: Move) -> Tokens:
    return move.taken if isinstance(move, Buy) else NO_TOKENS


def _returned(move: Move) -> Tokens:
    return NO_TOKENS if isinstance(move, Pass) else move.returned


def _explain_illegal(state: State, base: Move) -> str:
    try:
        play(state, base)
    except Refusal as refusal:
        return explain(refusal)
    raise AssertionError(f"{base} is legal, yet not among the base moves")


def _base_move(move: Move) -> Move:
    """Return the move without its payment, token after a purchase, returned tokens or choice of noble."""
    if isinstance(move, Buy):
        return Buy(move.card)
    return Pass() if isinstance(move, Pass) else replace(move, returned=NO_TOKENS, noble=None)
