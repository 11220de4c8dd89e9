"""How known words fit together into a move."""

from .actions import Buy, Move, Pass, Reserve, ReserveDeck, Take
from .gems import NO_TOKENS, Tokens
from .lexer import ACTIONS, Kind, Word
from .refusals import Ambiguous, Cause, Illegal, Malformed

_NUMBERS = (Kind.DIGITS, Kind.NUMBER_WORD)
_CARD, _DECK, _NOBLE = (Word(Kind.NOUN, name) for name in ("card", "deck", "noble"))


def move_of(words: list[Word]) -> Move:
    """Raises Malformed or Ambiguous, with guesses where it has any."""
    words, noble = _lift_noble(words)
    clauses = _clauses(words)
    action = next(verb for verb in clauses if verb in ACTIONS)
    move = _action(action, clauses.pop(action), noble)
    match move, list(clauses):
        case _, []:
            return move
        case Take(), ["return"]:
            return Take(move.tokens, _listed(clauses["return"], move), noble)
        case Reserve(), ["return"]:
            return Reserve(move.card, _listed(clauses["return"], move), noble)
        case ReserveDeck(), ["return"]:
            return ReserveDeck(move.level, _listed(clauses["return"], move), noble)
        case Buy(), ["pay"]:
            return Buy(move.card, _listed(clauses["pay"], move), noble)
        case _, ["return"]:
            raise Illegal(Cause.NEEDLESS_RETURN, guesses=(move,))
    raise Malformed(Cause.MUDDLED, guesses=(move,))


def _action(verb: str, words: list[Word], noble: int | None) -> Move:
    if verb == "take":
        return Take(_listed(words, Take(NO_TOKENS)), noble=noble)
    if verb == "pass":
        if words:
            raise Malformed(Cause.MUDDLED, guesses=(Pass(),))
        return Pass(noble)
    if verb == "reserve" and _DECK in words:
        return ReserveDeck(_level(words), noble=noble)
    kind = Buy if verb == "buy" else Reserve
    match words:
        case [Word(Kind.DIGITS, _, card)] | [Word(Kind.NOUN, "card"), Word(Kind.DIGITS | Kind.NUMBER_WORD, _, card)]:
            return kind(card, noble=noble)
    guesses = tuple(kind(word.value) for word in words if word.kind in _NUMBERS)
    raise Ambiguous(Cause.WHICH_CARD, guesses=guesses or (kind(0),))


def _level(words: list[Word]) -> int:
    if words[:2] == [Word(Kind.NUMBER_WORD, value=1), _CARD]:  # "one card from deck 2"
        words = words[1:]
    words = [word for word in words if word != _CARD]
    rest = [word for word in words if word != _DECK]
    if words[0] != _DECK or len(rest) != 1 or rest[0].kind not in _NUMBERS:
        raise Ambiguous(Cause.WHICH_DECK, guesses=(ReserveDeck(0),))
    return rest[0].value


def _lift_noble(words: list[Word]) -> tuple[list[Word], int | None]:
    if _NOBLE not in words:
        return words, None
    at = words.index(_NOBLE)
    if at + 1 < len(words) and words[at + 1].kind in _NUMBERS:
        return words[:at] + words[at + 2 :], words[at + 1].value
    raise Ambiguous(Cause.WHICH_NOBLE, guesses=(move_of([word for word in words if word != _NOBLE]),))


def _clauses(words: list[Word]) -> dict[str, list[Word]]:
    """Give each verb the words that belong to it: those after it or, where the language allows, those before it."""
    places = [at for at, word in enumerate(words) if word.kind is Kind.VERB]
    actions = sum(words[at].name in ACTIONS for at in places)
    if not actions:
        raise Malformed(Cause.NOT_A_MOVE)
    if actions > 1 or len(places) > 2:
        raise Malformed(Cause.MUDDLED)
    first, second = words[places[0]], words[places[-1]]
    before, between, after = words[: places[0]], words[places[0] + 1 : places[-1]], words[places[-1] + 1 :]
    if before and not first.may_come_last:
        raise Malformed(Cause.MUDDLED)
    if len(places) == 1:
        if before and after and before not in ([_CARD], [_DECK]):
            raise Malformed(Cause.MUDDLED)
        return {first.name: before + after}
    if before and not (between and after) and (second.may_come_last or not between):
        return {first.name: before, second.name: between + after}
    if not before and (after or not second.may_come_last):
        return {first.name: between, second.name: after}
    if not before and first.name in ACTIONS:
        cut = _end_of_action(first.name, between)
        return {first.name: between[:cut], second.name: between[cut:]}
    raise Malformed(Cause.MUDDLED)


def _end_of_action(verb: str, words: list[Word]) -> int:
    """Where one verb leads and the other trails, the first ends with its number or with a full take."""
    for cut in range(1, len(words) + 1):
        if verb != "take":
            if words[cut - 1].kind in _NUMBERS:
                return cut
        elif words[cut - 1].kind is Kind.GEM:
            shape = sorted(filter(None, _tokens(words[:cut]) or ()))
            if shape in ([1, 1, 1], [2]):
                return cut
    return len(words)


def _listed(words: list[Word], so_far: Move) -> Tokens:
    tokens = _tokens(words, totals=not isinstance(so_far, Buy))
    if tokens is None:
        raise Ambiguous(Cause.WHICH_TOKENS, guesses=(so_far,))
    return tokens


def _tokens(words: list[Word], totals: bool = True) -> Tokens | None:
    """The pile that gems and counts describe, or None where they describe none."""
    if len(words) == 2 and words[0].kind is Kind.GEM and words[1].kind in _NUMBERS:  # "red x2"
        words = words[::-1]
    if totals and words and words[0].kind in _NUMBERS and words[0].value == 3:
        rest = _tokens(words[1:], totals=False)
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
