"""The end of a turn and of a game: who moves next, what happens when a seat leaves, and who wins."""

from .gems import NO_TOKENS, plus
from .hand import Hand
from .modules import Module, module_of
from .refusals import Cause, Illegal
from .state import ROUND_LIMIT, Ending, State


def next_turn(
    module: Module, hands: tuple[Hand, ...], mover: int, round_: int, passes: int
) -> tuple[int, int, Ending | None]:
    """Return the next mover, the round, and how the game ended (None if it goes on) after `mover`'s turn."""
    if passes and passes >= sum(not hand.out for hand in hands):
        return mover, round_, Ending.ALL_PASSED
    for seat in range(mover + 1, len(hands)):
        if not hands[seat].out:
            return seat, round_, None
    for hand in hands:
        if module.reached_goal(hand):
            return mover, round_, Ending(module.ending)
    if round_ == ROUND_LIMIT:
        return mover, round_, Ending.ROUND_LIMIT
    first = 0
    while hands[first].out:
        first += 1
    return first, round_ + 1, None


def leave(state: State, seat: int) -> State:
    """Return the position after `seat` resigns or forfeits. Raises Illegal."""
    if state.over:
        raise Illegal(Cause.GAME_OVER)
    if seat not in state.playing:
        raise Illegal(Cause.SEAT_NOT_PLAYING, number=seat)
    hand = state.hands[seat]
    emptied = hand._replace(tokens=NO_TOKENS, reserved=(), blind=(), out=True)
    hands = (*state.hands[:seat], emptied, *state.hands[seat + 1 :])
    state = state._replace(bank=plus(state.bank, hand.tokens), hands=hands, passes=0)
    if len(state.playing) == 1:
        return state._replace(ending=Ending.LAST_SEAT)
    if seat != state.mover:
        return state
    mover, round_, ending = next_turn(module_of(state.rules), hands, seat, state.round, 0)
    return state._replace(mover=mover, round=round_, ending=ending)


def rank_key(state: State, seat: int) -> tuple[int, ...]:
    """Return a sort key for a seat's final place: higher is better, and seats that share a place are equal."""
    hand = state.hands[seat]
    reached_goal = module_of(state.rules).reached_goal(hand)
    return (not hand.out, reached_goal, hand.points, 0 if state.rules.ties_are_shared else -len(hand.cards))


def winners(state: State) -> tuple[int, ...]:
    """Return the winning seats. There are none while the game goes on, or if it was closed."""
    if state.ending in (None, Ending.CLOSED):
        return ()
    best = max(rank_key(state, seat) for seat in state.playing)
    return tuple(seat for seat in state.playing if rank_key(state, seat) == best)
