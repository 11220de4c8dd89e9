"""The legal moves nearest to one that was refused. They come from the mover's view, so they tell no secret."""

from collections.abc import Sequence

from .actions import Buy, Move, Pass, Reserve, ReserveDeck, Take
from .cards import CARDS
from .gems import GOLD, NO_TOKENS, Tokens, beyond
from .legal import base_moves, completions
from .prices import price, usual_payment
from .state import State

MAX_SUGGESTIONS = 4
_UNRELATED = 50


def likely_moves(state: State, guesses: Sequence[Move], most: int = MAX_SUGGESTIONS) -> tuple[Move, ...]:
    """The guesses that are legal or, where none is, the legal moves most like them."""
    if not guesses or state.over:
        return ()
    gaps = {opening: min(_gap(opening, guess) for guess in guesses) for opening in base_moves(state)}
    meant = [opening for opening, gap in gaps.items() if gap == 0]
    if not meant:
        nearest = sorted(gaps, key=lambda opening: (gaps[opening], -_worth(opening)))
        related = [opening for opening in nearest if gaps[opening] < _UNRELATED] or nearest
        return tuple(ranked_completions(state, opening)[0] for opening in related[:most])
    moves = [move for opening in meant for move in ranked_completions(state, opening)]
    if exact := [guess for guess in guesses if guess in moves]:
        return tuple(exact[:most])
    if not any(isinstance(guess, Buy) and guess.payment for guess in guesses):
        moves = [move for move in moves if not (isinstance(move, Buy) and move.payment)]
    return tuple(sorted(moves, key=lambda move: min(_detail_gap(state, move, guess) for guess in guesses))[:most])


def ranked_completions(state: State, opening: Move) -> list[Move]:
    """The `completions` of an opening, those first that give back what the player will miss least."""
    moves = completions(state, opening)
    if len(moves) == 1 or isinstance(opening, Buy | Pass):
        return moves
    hand = state.hands[state.mover]
    prices = [price(hand, card) for card in (*state.table, *hand.reserved) if card in CARDS]
    taken = opening.tokens if isinstance(opening, Take) else NO_TOKENS
    use = [sum(owed[gem] > 0 for owed in prices) - 2 * hand.tokens[gem] + 20 * taken[gem] for gem in range(GOLD)] + [99]
    return sorted(moves, key=lambda move: sum(n * worth for n, worth in zip(_given(state, move), use, strict=True)))


def _gap(opening: Move, guess: Move) -> int:
    match opening, guess:
        case Take(), Take():
            return 2 * sum(beyond(guess.tokens, opening.tokens)) + sum(beyond(opening.tokens, guess.tokens))
        case (Buy(card), Buy(guessed)) | (Reserve(card), Reserve(guessed)):
            return 0 if card == guessed else 5
        case ReserveDeck(), ReserveDeck():
            return 0 if opening.level == guess.level else 1
        case ReserveDeck(), Reserve() if opening.level == guess.card:
            return 1
        case (Reserve(card), Buy(guessed)) | (Buy(card), Reserve(guessed)) if card == guessed:
            return 6
        case Pass(), Pass():
            return 0
    return _UNRELATED + isinstance(opening, Reserve | ReserveDeck)


def _detail_gap(state: State, move: Move, guess: Move) -> int:
    asked = (guess.payment or NO_TOKENS) if isinstance(guess, Buy) else _given(state, guess)
    return sum(beyond(asked, _given(state, move))) + (guess.noble not in (None, move.noble))


def _given(state: State, move: Move) -> Tokens:
    if isinstance(move, Buy):
        return move.payment or usual_payment(state.hands[state.mover], move.card)
    return NO_TOKENS if isinstance(move, Pass) else move.returned


def _worth(opening: Move) -> int:
    return CARDS[opening.card].points if isinstance(opening, Buy) else 0
