"""The grammar of a move: builds a `Move` from the words that the lexer recognised."""

from contextlib import suppress
from dataclasses import replace

from .gems import NO_TOKENS, Tokens
from .lexer import ACTIONS, Kind, Word
from .moves import Buy, Move, Pass, Reserve, ReserveDeck, Take
from .refusals import Ambiguous, Cause, Illegal, Malformed, Refusal

_NUMBERS = (Kind.DIGITS, Kind.NUMBER_WORD)
_CARD, _DECK, _NOBLE = (Word(Kind.NOUN, name) for name in ("card", "deck", "noble"))
_Shapes = tuple[list[int], ...]  # each is the sorted sizes of a take's piles
_FULL_TAKES: _Shapes = ([1, 1, 1], [2], [1, 2])


def move_of(words: list[Word]) -> Move:
    """Build the move that `words` spell. Raises a Refusal, with guesses at the meaning if there are any."""
    words, noble = _extract_noble(words)
    if [word.name for word in words if word.kind is Kind.VERB and word.name in ACTIONS] == ["buy", "take"]:
        return _purchase_with_token(words, noble)
    return _single_action(words, noble)


def _purchase_with_token(words: list[Word], noble: int | None) -> Move:
    """Build "buy 17 take red". A verb may come first or last, so each way to part the two actions is tried."""
    verbs = {word.name: index for index, word in enumerate(words) if word.kind is Kind.VERB}
    end = verbs["pay"] if verbs.get("pay", 0) > verbs["take"] else len(words)  # "buy 17 take red pay gold"
    readings = set()
    for start in range(max(verbs["buy"] + 1, verbs["take"] - 2), verbs["take"] + 1):  # "one red" may precede its verb
        with suppress(Refusal):
            purchase = _single_action(words[:start] + words[end:], noble)
            take = _single_action(words[start:end], None, take_shapes=([1],))
            if isinstance(purchase, Buy) and isinstance(take, Take) and sum(take.tokens) == 1:
                readings.add(replace(purchase, taken=take.tokens, returned=take.returned))
    if len(readings) != 1:
        raise Malformed(Cause.MUDDLED)
    return readings.pop()


def _single_action(words: list[Word], noble: int | None, take_shapes: _Shapes = _FULL_TAKES) -> Move:
    clauses = _clauses(words, take_shapes)
    action = next(verb for verb in clauses if verb in ACTIONS)
    move = _main_move(action, clauses.pop(action), noble)
    match move, list(clauses):
        case _, []:
            return move
        case Take(), ["return"]:
            return Take(move.tokens, _require_tokens(clauses["return"], move), noble)
        case Reserve(), ["return"]:
            return Reserve(move.card, _require_tokens(clauses["return"], move), noble)
        case ReserveDeck(), ["return"]:
            return ReserveDeck(move.level, _require_tokens(clauses["return"], move), noble)
        case Buy(), ["pay"]:
            return Buy(move.card, _require_tokens(clauses["pay"], move), noble)
        case _, ["return"]:
            raise Illegal(Cause.NEEDLESS_RETURN, guesses=(move,))
    raise Malformed(Cause.MUDDLED, guesses=(move,))


def _main_move(verb: str, words: list[Word], noble: int | None) -> Move:
    """Build a move from its main verb and that verb's words, without any return or payment."""
    if verb == "take":
        return Take(_require_tokens(words, Take(NO_TOKENS)), noble=noble)
    if verb == "pass":
        if words:
            raise Malformed(Cause.MUDDLED, guesses=(Pass(),))
        return Pass(noble)
    if verb == "reserve" and _DECK in words:
        return ReserveDeck(_deck_level(words), noble=noble)
    kind = Buy if verb == "buy" else Reserve
    match words:
        case [Word(Kind.DIGITS, _, card)] | [Word(Kind.NOUN, "card"), Word(Kind.DIGITS | Kind.NUMBER_WORD, _, card)]:
            return kind(card, noble=noble)
    guesses = tuple(kind(word.value) for word in words if word.kind in _NUMBERS)
    raise Ambiguous(Cause.WHICH_CARD, guesses=guesses or (kind(0),))


def _deck_level(words: list[Word]) -> int:
    """Return the deck's level from words such as "deck 2". Raises Ambiguous."""
    if words[:2] == [Word(Kind.NUMBER_WORD, value=1), _CARD]:  # "one card from deck 2"
        words = words[1:]
    words = [word for word in words if word != _CARD]
    rest = [word for word in words if word != _DECK]
    if words[0] != _DECK or len(rest) != 1 or rest[0].kind not in _NUMBERS:
        raise Ambiguous(Cause.WHICH_DECK, guesses=(ReserveDeck(0),))
    return rest[0].value


def _extract_noble(words: list[Word]) -> tuple[list[Word], int | None]:
    """Return the words without their "noble N", and N (None if no noble is named)."""
    if _NOBLE not in words:
        return words, None
    index = words.index(_NOBLE)
    if index + 1 < len(words) and words[index + 1].kind in _NUMBERS:
        return words[:index] + words[index + 2 :], words[index + 1].value
    raise Ambiguous(Cause.WHICH_NOBLE, guesses=(move_of([word for word in words if word != _NOBLE]),))


def _clauses(words: list[Word], take_shapes: _Shapes) -> dict[str, list[Word]]:
    """Group the words by verb: each gets those after it or, if the language allows, those before it."""
    verb_indexes = [index for index, word in enumerate(words) if word.kind is Kind.VERB]
    actions = sum(words[index].name in ACTIONS for index in verb_indexes)
    if not actions:
        raise Malformed(Cause.NOT_A_MOVE)
    if actions > 1 or len(verb_indexes) > 2:
        raise Malformed(Cause.MUDDLED)
    first, second = words[verb_indexes[0]], words[verb_indexes[-1]]
    before, between, after = (
        words[: verb_indexes[0]],
        words[verb_indexes[0] + 1 : verb_indexes[-1]],
        words[verb_indexes[-1] + 1 :],
    )
    if before and not first.may_come_last:
        raise Malformed(Cause.MUDDLED)
    if len(verb_indexes) == 1:
        if before and after and before not in ([_CARD], [_DECK]):
            raise Malformed(Cause.MUDDLED)
        return {first.name: before + after}
    if before and not (between and after) and (second.may_come_last or not between):
        return {first.name: before, second.name: between + after}
    if not before and (after or not second.may_come_last):
        return {first.name: between, second.name: after}
    if not before and first.name in ACTIONS:
        cut = _end_of_action(first.name, between, take_shapes)
        return {first.name: between[:cut], second.name: between[cut:]}
    raise Malformed(Cause.MUDDLED)


def _end_of_action(verb: str, words: list[Word], take_shapes: _Shapes) -> int:
    """Return the index at which the first clause ends, when one verb starts the move and the other ends it.

    The first clause ends with its number or, for a take, with a full set of tokens.
    """
    for cut in range(1, len(words) + 1):
        if verb != "take":
            if words[cut - 1].kind in _NUMBERS:
                return cut
        elif words[cut - 1].kind is Kind.GEM:
            shape = sorted(filter(None, _read_tokens(words[:cut]) or ()))
            if shape in take_shapes:
                return cut
    return len(words)


def _require_tokens(words: list[Word], partial_move: Move) -> Tokens:
    """Return the tokens that `words` list, or raise Ambiguous with `partial_move` as the guess."""
    tokens = _read_tokens(words, allow_total=not isinstance(partial_move, Buy))
    if tokens is None:
        raise Ambiguous(Cause.WHICH_TOKENS, guesses=(partial_move,))
    return tokens


def _read_tokens(words: list[Word], allow_total: bool = True) -> Tokens | None:
    """Return the pile that gem words and counts describe, or None. With `allow_total`, a leading 3 may be its size."""
    if len(words) == 2 and words[0].kind is Kind.GEM and words[1].kind in _NUMBERS:  # "red x2"
        words = words[::-1]
    if allow_total and words and words[0].kind in _NUMBERS and words[0].value == 3:
        rest = _read_tokens(words[1:], allow_total=False)
        if rest and sorted(filter(None, rest)) == [1, 1, 1]:  # "three: red, green, blue"
            return rest
    counts, count = [0] * 6, None
    for word in words:
        if word.kind is Kind.GEM:
            counts[word.value] += count or 1
            count = None
        elif word.kind in _NUMBERS and count is None and word.value:
            count = word.value
        else:
            return None
    return tuple(counts) if any(counts) and count is None else None
