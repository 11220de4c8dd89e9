"""Suggests the legal moves closest to a refused one. They come from the mover's view, so they reveal no hidden card."""

from collections.abc import Sequence
from dataclasses import replace

from .cards import CARDS
from .gems import COLOURS, GOLD, NO_TOKENS, Tokens, excess_over, list_gems, minus, pile, plus
from .legal import base_moves, completions
from .moves import Buy, Move, Pass, Reserve, ReserveDeck, Take
from .prices import price, usual_payment
from .rules import canonical
from .state import TOKEN_LIMIT, State

MAX_SUGGESTIONS = 4
_UNRELATED = 50  # the distance between two moves that have nothing in common


def likely_moves(state: State, guesses: Sequence[Move], limit: int = MAX_SUGGESTIONS) -> tuple[Move, ...]:
    """Return the guesses that are legal or, if none is, the legal moves most like them."""
    if not guesses or state.over:
        return ()
    distances = {base_move: min(_distance(base_move, guess) for guess in guesses) for base_move in base_moves(state)}
    matching = [base_move for base_move, distance in distances.items() if distance == 0]
    if not matching:
        nearest = sorted(distances, key=lambda base_move: (distances[base_move], -_points(base_move)))
        related = [base_move for base_move in nearest if distances[base_move] < _UNRELATED] or nearest
        return tuple(ranked_completions(state, base_move)[0] for base_move in related[:limit])
    moves = [move for base_move in matching for move in ranked_completions(state, base_move)]
    if exact := [guess for guess in guesses if guess in moves]:
        return tuple(exact[:limit])
    if not any(isinstance(guess, Buy) and guess.payment for guess in guesses):
        moves = [move for move in moves if not (isinstance(move, Buy) and move.payment)]
    named = {guess.taken for guess in guesses if isinstance(guess, Buy) and any(guess.taken)}
    as_named: list[Move] = [move for move in moves if isinstance(move, Buy) and move.taken in named]
    if named and not as_named and limit == MAX_SUGGESTIONS and (choices := extra_token_choices(state, guesses[0])):
        return choices  # the token cannot be had, so every colour that can is offered
    moves = as_named or moves
    return tuple(sorted(moves, key=lambda move: min(_detail_distance(state, move, guess) for guess in guesses))[:limit])


def extra_token_choices(state: State, move: Move) -> tuple[Move, ...]:
    """Return a move that lacks only a post's extra token with each token that it could have, the most useful first.

    Where a noble must be chosen too and the move names none, each choice takes the first.
    """
    move, values, possible = canonical(state, move), token_values(state), base_moves(state)
    choices: list[Move] = []
    for gem in sorted(COLOURS, key=lambda gem: -values[gem]):
        if isinstance(move, Buy):
            base: Move = Buy(move.card)
            wanted: Move = replace(move, taken=pile([gem]))
        elif isinstance(move, Take):
            base = Take(plus(move.tokens, pile([gem])))
            wanted = replace(base, noble=move.noble)
        else:
            return ()
        legal = completions(state, base) if base in possible else []
        choices += [each for each in legal if wanted in (each, replace(each, noble=None))][:1]
    return tuple(choices)


def ranked_completions(state: State, base_move: Move) -> list[Move]:
    """Return the `completions` of a base move, starting with those that take and keep the most useful tokens."""
    moves = completions(state, base_move)
    if len(moves) == 1 or isinstance(base_move, Pass):
        return moves
    if isinstance(base_move, Buy):
        return _ranked_purchases(state, [move for move in moves if isinstance(move, Buy)])
    usefulness = _after_taking(token_values(state), base_move.tokens if isinstance(base_move, Take) else NO_TOKENS)
    return sorted(
        moves, key=lambda move: sum(n * value for n, value in zip(_tokens_given(state, move), usefulness, strict=True))
    )


def _ranked_purchases(state: State, moves: list[Buy]) -> list[Move]:
    """Keep the order of the payments. Within each, rank by the extra token; with a full hand, no swap comes first."""
    payments = {payment: rank for rank, payment in enumerate(dict.fromkeys(move.payment for move in moves))}
    values = token_values(state) if any(any(move.taken) for move in moves) else [0] * 6

    def rank(move: Buy) -> tuple[int, bool, int]:
        gained = sum(count * value for count, value in zip(minus(move.taken, move.returned), values, strict=True))
        return payments[move.payment], any(move.returned), -gained

    return [*sorted(moves, key=rank)]


def token_values(state: State) -> list[int]:
    """Return how useful a token of each gem is to the mover: more if many cards need it, less if they hold many."""
    hand = state.hands[state.mover]
    prices = [price(hand, card) for card in (*state.table, *hand.reserved) if card in CARDS]
    return [sum([owed[gem] > 0 for owed in prices]) - 2 * hand.tokens[gem] for gem in range(GOLD)] + [99]


def best_return(held: Tokens, gained: Tokens, values: list[int]) -> Tokens:
    """Return what the first of the `ranked_completions` gives back, without listing the others."""
    tokens, usefulness = plus(held, gained), _after_taking(values, gained)
    return pile(sorted(list_gems(tokens), key=usefulness.__getitem__)[: max(sum(tokens) - TOKEN_LIMIT, 0)])


def _after_taking(values: list[int], gained: Tokens) -> list[int]:
    """Raise the value of what was just taken, since giving that back would undo the move."""
    return [value + 20 * count for value, count in zip(values, gained, strict=True)]


def _distance(base_move: Move, guess: Move) -> int:
    """Measure how far a base move is from a guess. 0 means the same tokens taken, card or deck."""
    match base_move, guess:
        case Take(), Take():
            return 2 * sum(excess_over(guess.tokens, base_move.tokens)) + sum(
                excess_over(base_move.tokens, guess.tokens)
            )
        case (Buy(card), Buy(guessed)) | (Reserve(card), Reserve(guessed)):
            return 0 if card == guessed else 4 if _is_a_slip(card, guessed) else 5
        case ReserveDeck(), ReserveDeck():
            return 0 if base_move.level == guess.level else 1
        case ReserveDeck(), Reserve() if base_move.level == guess.card:
            return 1
        case (Reserve(card), Buy(guessed)) | (Buy(card), Reserve(guessed)) if card == guessed:
            return 6
        case Pass(), Pass():
            return 0
    return _UNRELATED + isinstance(base_move, Reserve | ReserveDeck)


def _is_a_slip(card: int, typed: int) -> bool:
    """Tell whether a number is the card's with its digits swapped, or with one digit too many."""
    digits = str(typed)
    return str(card) in (digits[::-1], digits[1:], digits[:-1])


def _detail_distance(state: State, move: Move, guess: Move) -> int:
    """Measure how far a move's payment, extra token, returned tokens and noble are from the guess's."""
    asked = (guess.payment or NO_TOKENS) if isinstance(guess, Buy) else _tokens_given(state, guess)
    distance = sum(excess_over(asked, _tokens_given(state, move))) + (guess.noble not in (None, move.noble))
    if isinstance(guess, Buy) and isinstance(move, Buy):
        distance += sum(excess_over(guess.taken, move.taken)) + sum(excess_over(guess.returned, move.returned))
    return distance


def _tokens_given(state: State, move: Move) -> Tokens:
    """Return the tokens that the move pays or gives back."""
    if isinstance(move, Buy):
        return move.payment or usual_payment(state.hands[state.mover], move.card, state.rules)
    return NO_TOKENS if isinstance(move, Pass) else move.returned


def _points(base_move: Move) -> int:
    return CARDS[base_move.card].points if isinstance(base_move, Buy) else 0
