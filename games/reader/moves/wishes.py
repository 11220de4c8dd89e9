"""Completes a move with what its player wrote about giving back, paying and nobles, in any sentence."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from games.engine import Buy, Move, Pass, Take, View
from games.engine.gems import GOLD, NO_TOKENS, Tokens, excess_over, list_gems, minus, plus
from games.engine.legal import completions
from games.engine.prices import price, shortfall, usual_payment
from games.engine.rules import gold_for_reserving, noble_choices
from games.engine.state import TOKEN_LIMIT

from .candidates import Candidate
from .clauses import Clause
from .gold_talk import asks_for_gold_alone
from .named_tokens import NamedTokens, named_tokens
from .outcomes import Reason
from .phrases import Tag
from .sentences import Sentence
from .tokenizer import is_a_noun

_MAX_WORDS_OF_A_WISH = 10  # for a sentence that has neither the move nor gold in it
_Clauses = Mapping[Sentence, list[Clause]]
_Wish = tuple[Sentence, Clause, NamedTokens]


def add_wishes(candidate: Candidate, clauses: _Clauses, view: View) -> None:
    """Change the candidate's move in place. A wish that fits several moves makes it unclear."""
    if candidate.unclear or not candidate.fits_table:
        return
    [move] = candidate.moves
    if isinstance(move, Buy):
        if move.payment is None:
            _add_payment(candidate, move, clauses, view)
        elif move.payment == usual_payment(
            view.hands[view.mover], move.card, view.rules
        ):  # the same move as without it
            candidate.moves = (replace(move, payment=None),)
        if any(move.taken) and move.returned == NO_TOKENS:
            candidate.moves = tuple(_with_return(candidate, each, clauses, view) for each in candidate.moves)
    elif not isinstance(move, Pass) and move.returned == NO_TOKENS:
        gained = move.tokens if isinstance(move, Take) else gold_for_reserving(view)
        returned = _returned(candidate, clauses, plus(view.hands[view.mover].tokens, gained))
        candidate.moves = (replace(move, returned=returned),)
    if not isinstance(move, Buy | Take | Pass):
        _account_for_the_gold(candidate, clauses)
    if move.noble is None and noble_choices(view, move) and (noble := _noble(candidate, clauses)):
        candidate.moves = tuple(replace(each, noble=noble) for each in candidate.moves)


def _wishes(candidate: Candidate, clauses: _Clauses, *verbs: Tag | None) -> Iterator[_Wish]:
    for sentence, own in clauses.items():
        for clause in own:
            is_free = sentence is not candidate.sentence or clause.start not in candidate.places
            if clause.verb in verbs and is_free and (named := named_tokens(clause.words)):
                yield sentence, clause, named


def _use(candidate: Candidate, sentence: Sentence, clause: Clause) -> None:
    candidate.wishes.setdefault(sentence, set()).update(clause.places)


def _returned(candidate: Candidate, clauses: _Clauses, held: Tokens) -> Tokens:
    """Return the tokens to give back. `held` is the hand before that."""
    excess, returned = sum(held) - TOKEN_LIMIT, NO_TOKENS
    for sentence, clause, named in _wishes(candidate, clauses, Tag.RETURN):
        if excess <= 0 and (
            _is_an_adjective(sentence, clause) or (sentence is not candidate.sentence and min(clause.places) > 1)
        ):
            continue
        tokens = named.tokens
        if sum(tokens) == 1 < excess and not named.counted and named.plural and held[tokens.index(1)] == excess:
            tokens = tuple(count * excess for count in tokens)  # "give back my greens"
        if tokens != returned or sum(returned) < excess:  # otherwise it only says the same again
            returned = plus(returned, tokens)
        _use(candidate, sentence, clause)
    return returned


def _with_return(candidate: Candidate, move: Move, clauses: _Clauses, view: View) -> Move:
    """Return a purchase with what goes back, if its extra token takes the player over the limit."""
    assert isinstance(move, Buy)
    hand = view.hands[view.mover]
    held = plus(minus(hand.tokens, move.payment or usual_payment(hand, move.card, view.rules)), move.taken)
    return replace(move, returned=_returned(candidate, clauses, held)) if sum(held) > TOKEN_LIMIT else move


def _account_for_the_gold(candidate: Candidate, clauses: _Clauses) -> None:
    """Treat "and take the gold" as part of a reserve."""
    for sentence, clause, named in _wishes(candidate, clauses, Tag.TAKE, None):
        if sentence is candidate.sentence and list_gems(named.tokens) == [GOLD]:
            _use(candidate, sentence, clause)


def _noble(candidate: Candidate, clauses: _Clauses) -> int | None:
    for sentence in clauses:
        words = [(at, word) for at, word in enumerate(sentence.words) if word.tag not in (Tag.LINK, Tag.CARD)]
        for (at, word), (number_at, number) in pairwise(words):
            if word.tag is Tag.NOBLE and number.tag is Tag.NUMBER:
                candidate.wishes.setdefault(sentence, set()).update((at, number_at))
                return number.value
    return None


def _add_payment(candidate: Candidate, move: Buy, clauses: _Clauses, view: View) -> None:
    hand = view.hands[view.mover]
    if shortfall(hand, move.card, view.rules):
        return
    usual, owed = usual_payment(hand, move.card, view.rules), price(hand, move.card)
    payments = list(dict.fromkeys(each.payment or usual for each in completions(view, move) if isinstance(each, Buy)))
    wishes = list(_wishes(candidate, clauses, Tag.PAY, Tag.KEEP, Tag.INSTEAD))
    wishes += [  # "buy 17, two reds and a gold"
        (sentence, replace(clause, verb=Tag.PAY), named)
        for sentence, clause, named in _wishes(candidate, clauses, None)
        if sentence is candidate.sentence and named.tokens in payments and sum(named.tokens) > 1
    ]
    wishes = [wish for wish in wishes if wish[0] is candidate.sentence or not _is_an_adjective(*wish[:2])]
    in_play = {sentence for sentence, _clause, named in wishes if named.tokens[GOLD]}
    gold_alone = [
        wish
        for wish in _wishes(candidate, clauses, None, Tag.TAKE)
        if list_gems(wish[2].tokens) == [GOLD]
        and (wish[0] is candidate.sentence or any(wish[0] is each[0] for each in wishes))
    ]
    in_play |= {candidate.sentence, *(sentence for sentence, *_rest in gold_alone)}
    wishes = [wish for wish in wishes if wish[0] in in_play or len(wish[0].words) <= _MAX_WORDS_OF_A_WISH]
    if not (gold_alone or any(named.tokens[GOLD] for _sentence, _clause, named in wishes)):
        # "I've been saving my greens for this: buy 17" does not ask to keep them.
        wishes = [wish for wish in wishes if wish[1].verb is Tag.PAY or _follows_the_move(wish, candidate)]
    fitting = payments
    if view.objectives and any(map(asks_for_gold_alone, in_play)):
        fitting = [payment for payment in payments if payment[GOLD] == sum(payment)]
    for sentence, clause, named in wishes:
        fitting = _narrow(fitting, clause.verb, named, owed, usual)
        _use(candidate, sentence, clause)
    if gold_alone and wishes and not any(named.tokens[GOLD] for _sentence, _clause, named in wishes):
        # "Gold can cover the blue" spends it, but "with the greens, and the gold for a rainy day" may not.
        spends = any(clause.verb is not Tag.PAY for _sentence, clause, _named in wishes)
        for sentence, clause, _named in gold_alone if spends or len(fitting) == 1 else ():
            fitting = [payment for payment in fitting if payment[GOLD]] if spends else fitting
            _use(candidate, sentence, clause)
    least_gold = min((payment[GOLD] for payment in fitting), default=0)
    best = _without_waste([payment for payment in fitting if payment[GOLD] == least_gold], usual)
    unused_gold = any(clause.start not in candidate.wishes.get(sentence, ()) for sentence, clause, _named in gold_alone)
    if len(best) != 1 or (unused_gold and len(fitting) > 1 and not least_gold):
        candidate.unclear, best = Reason.WHICH_PAYMENT, fitting or payments
    candidate.moves = tuple(replace(move, payment=None if each == usual else each) for each in best)


def _without_waste(payments: list[Tokens], usual: Tokens) -> list[Tokens]:
    """Of payments with as much gold, keep those that use it fully. They differ only where a gold is worth two."""
    if usual in payments:
        return [usual]
    return [each for each in payments if all(other == each or any(excess_over(other, each)) for other in payments)]


def _follows_the_move(wish: _Wish, candidate: Candidate) -> bool:
    sentence, clause, _named = wish
    if sentence is candidate.sentence:
        return clause.start > min(candidate.places)
    return sentence.line >= candidate.sentence.line


def _is_an_adjective(sentence: Sentence, clause: Clause) -> bool:
    """Return whether the colour describes something else, as in "keep the green jacket" or "کت سبز رو نگه دار"."""
    last = clause.words[-1]
    neighbour = clause.end if last.text.isascii() else clause.start - 1
    has_noun = 0 <= neighbour < len(sentence.words) and is_a_noun(sentence.words[neighbour])
    return has_noun and len(clause.words) == 1 and not last.text.endswith("s")


def _narrow(payments: list[Tokens], verb: Tag | None, named: NamedTokens, owed: Tokens, usual: Tokens) -> list[Tokens]:
    """Keep the payments that grant one wish."""
    if verb is Tag.PAY and named.tokens in payments and (named.counted or sum(named.tokens) > 1):
        return [named.tokens]
    for gem in set(list_gems(named.tokens)):
        count, counted = named.tokens[gem], gem in named.counted
        if verb is Tag.PAY:
            payments = [each for each in payments if (each[gem] == count if counted else each[gem])]
        elif gem == GOLD:
            payments = [each for each in payments if not each[GOLD]]
        elif verb is Tag.INSTEAD:
            payments = [each for each in payments if owed[gem] - each[gem] >= count]
        elif usual[gem]:
            fewest = min((each[gem] for each in payments), default=0)
            keeps_some = fewest < usual[gem]
            payments = [
                each
                for each in payments
                if keeps_some and (each[gem] < usual[gem] if counted and count == 1 else each[gem] == fewest)
            ]
    return payments
