"""The moves that a bot considers on its own turn. They come from the engine, so each is legal and canonical."""

from games.engine import Buy, Move, Reserve, ReserveDeck, Take, View, play
from games.engine.legal import base_moves, completions
from games.engine.prices import thrifty_payment, usual_payment

from .position import Position, position_of
from .successors import MAX_RESERVES


def candidate_moves(view: View, max_reserves: int = MAX_RESERVES) -> dict[Move, Position]:
    """Map each move worth considering to the position that it leads to. It is empty only if the game is over."""
    moves = [move for base_move in base_moves(view) for move in thrifty_completions(view, base_move)]
    may_reserve = len(view.hands[view.mover].reserved) < max_reserves
    useful = [move for move in moves if _is_useful(move, may_reserve)]
    by_effect: dict[object, Move] = {}
    for move in sorted(useful or moves, key=_tokens_returned):
        by_effect.setdefault(_effect(move), move)
    return {move: position_after(view, move) for move in by_effect.values()}


def thrifty_completions(view: View, base_move: Move) -> list[Move]:
    """Return the legal moves that complete `base_move`, but a purchase only with the payment that wastes no token."""
    moves = completions(view, base_move)
    if not isinstance(base_move, Buy) or len(moves) == 1:
        return moves
    purchase = view.hands[view.mover], base_move.card, view.rules
    payment = None if (thrifty := thrifty_payment(*purchase)) == usual_payment(*purchase) else thrifty
    return [move for move in moves if isinstance(move, Buy) and move.payment == payment]


def position_after(view: View, move: Move) -> Position:
    """Return the position after `move`. Any card that the move draws stays hidden."""
    return position_of(View(play(view, move)))


def _is_useful(move: Move, may_reserve: bool) -> bool:
    """Reject reserves from a deck, returned gold, and tokens that are taken only to be given back."""
    match move:
        case Buy():
            return not any(move.returned) or (move.taken != move.returned and not move.returned[-1])
        case Take():
            return move.tokens != move.returned and not move.returned[-1]
        case Reserve():
            return may_reserve and not move.returned[-1]
    return not isinstance(move, ReserveDeck)


def _tokens_returned(move: Move) -> int:
    return sum(move.returned) if isinstance(move, Take) else 0


def _effect(move: Move) -> object:
    """Return a key that is equal for two takes that differ only in tokens that go straight back."""
    if isinstance(move, Take):
        return tuple(taken - back for taken, back in zip(move.tokens, move.returned, strict=True)), move.noble
    return move
