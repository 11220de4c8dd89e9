"""Decides whether a phrase such as "and a red" is the extra token of a move. In doubt it is not, so the rules ask."""

from collections.abc import Collection, Sequence

from games.engine import CARDS, Ambiguous, Buy, Move, Refusal, Take, View, play
from games.engine.gems import GOLD, list_gems, pile
from games.engine.prices import price, shortfall, usual_payment

from .candidates import Candidate
from .clauses import ACTIONS, Clause
from .named_cards import describe, names_a_card
from .other_words import is_manners, other_words
from .outcomes import Reason
from .pair_counts import has_unclear_pair
from .phrases import Tag
from .phrases import module_words as listed
from .powers import earns_a_token, extra_token, is_a_pair, powers_of, with_extra_token
from .sentences import Sentence
from .token_phrases import Sign, TokenPhrase, token_phrases
from .tokenizer import Word, is_a_noun
from .word_lists import is_in

_MAX_SENTENCES = 20  # that are searched
_ASKS_FOR_ONE = f"{listed.ONE}, {listed.PLEASE}"


def find_token_phrase(sentences: Sequence[Sentence], names: Collection[str]) -> TokenPhrase | None:
    """Return the reply's one phrase for a single token. An explicit one counts before a bare colour."""
    found, signed_off = [], False
    for index, sentence in enumerate(sentences[:_MAX_SENTENCES]):
        found += [each for each in token_phrases(sentence) if not _may_be_a_name(each, names, signed_off)]
        signed_off |= bool(index) and is_manners(sentence)
    found = [phrase for phrase in found if phrase.is_explicit] or found
    return found[0] if len(found) == 1 else None


def _may_be_a_name(phrase: TokenPhrase, names: Collection[str], signed_off: bool) -> bool:
    """Return whether a bare colour may greet or sign: "Hey Emerald!", "Ruby"."""
    sentence = phrase.sentence
    words = [sentence.words[at] for at in phrase.places]
    if phrase.signs - {Sign.PAUSE, Sign.IN_A_LIST} or any(is_in(_ASKS_FOR_ONE, word) for word in words):
        return False
    gem = next(at for at in phrase.places if sentence.words[at].tag is Tag.GEM)
    is_greeted = any(word.tag is Tag.COURTESY for word in sentence.words[:gem])
    is_known = sentence.words[gem].text in names or any(name in sentence.text for name in listed.PEOPLE)
    return is_greeted or is_known or signed_off or (sentence.after_a_gap and len(sentence.words) <= 2)


def imply_purchase(clauses: Sequence[Clause], phrase: TokenPhrase, view: View) -> None:
    """Give "the green one-pointer, and a ruby" its verb: only a purchase brings a colour."""
    if (
        Sign.JOINED in phrase.signs
        and powers_of(view).token_after_purchase
        and not any(each.verb in ACTIONS for each in clauses)
    ):
        for clause in clauses:
            if clause.verb is None and names_a_card(clause.words) and not describe(clause.words).numbers:
                clause.verb = Tag.BUY


def add_token(candidate: Candidate, phrase: TokenPhrase, view: View) -> bool:
    """Give the candidate's move the phrase's token, if it can only mean that. Return whether it did."""
    move = candidate.moves[0] if candidate.fits_table else None
    if move is None or extra_token(move) is not None or not _is_the_token(phrase, move, view):
        return False
    if not (phrase.is_explicit or earns_a_token(move, powers_of(view))):
        return False
    if _is_an_open_purchase(candidate, view):  # "card 17 and a red": only a purchase brings a colour
        if _may_name_the_card(phrase, move):
            return False
        candidate.moves, candidate.unclear = (move,), None
    candidate.moves = tuple(
        with_extra_token(each, phrase.gem) if type(each) is type(move) else each for each in candidate.moves
    )
    return True


def _is_the_token(phrase: TokenPhrase, move: Move, view: View) -> bool:
    if isinstance(move, Buy):
        return move.card in CARDS and _follows_the_purchase(phrase, move, view)
    if not is_a_pair(move) or extra_token(with_extra_token(move, phrase.gem)) is None or Sign.BACK in phrase.signs:
        return False
    if Sign.IN_A_LIST in phrase.signs:
        words, end = phrase.sentence.words, phrase.places.stop
        is_counted = any(word.tag in (Tag.NUMBER, Tag.COUNT) and word.value == 2 for word in words[:end])
        is_listed = len([word for word in words[:end] if word.tag is Tag.GEM]) > 2
        return not has_unclear_pair(words[:end] if is_counted or is_listed else words)  # "red and blue, two of those"
    return phrase.signs != {Sign.PAUSE}  # "two reds, sorry, blue"


def _follows_the_purchase(phrase: TokenPhrase, move: Buy, view: View) -> bool:
    """Return whether the colour can be neither part of the payment nor the card's own."""
    signs, gem, hand = phrase.signs, phrase.gem, view.hands[view.mover]
    texts = {phrase.sentence.words[at].text for at in phrase.places}
    is_named, may_pay = bool(signs & {Sign.EXTRA, Sign.POST}), gem == GOLD or bool(price(hand, move.card)[gem])
    if Sign.WITH in signs and not (is_named and (Sign.AS in signs or not may_pay)):
        return False
    if Sign.GIVE in signs and may_pay:
        return False
    if Sign.IN_A_LIST in signs and not (is_named or (Sign.VERB in signs and Sign.PAUSE in signs)):
        return False
    if may_pay and not signs & {Sign.VERB, Sign.WISH, Sign.EXTRA, Sign.POST}:
        is_the_price = usual_payment(hand, move.card, view.rules) == pile([gem])
        if gem == GOLD or (is_the_price and Sign.JOINED not in signs):
            return False
    if gem != CARDS[move.card].bonus or signs & {Sign.TOKEN, Sign.BACK, Sign.AS}:
        return True
    if texts & {"bonus", "third", "another", "gives", "add", "the", "one", "رو", "را"}:
        return False
    if any(text.endswith("then") for text in texts) and any(text.endswith("have") for text in texts):
        return False  # "and then I'll have a green" may count the card
    return Sign.VERB in signs or (Sign.JOINED in signs and Sign.WISH not in signs)


def _may_name_the_card(phrase: TokenPhrase, move: Move) -> bool:
    """Return whether the phrase may hold the card's own verb, as in "I'll take a red one, number 25"."""
    is_its_colour = isinstance(move, Buy) and phrase.gem == CARDS[move.card].bonus
    return is_its_colour and not phrase.signs & {Sign.JOINED, Sign.TOKEN}


def _is_an_open_purchase(candidate: Candidate, view: View) -> bool:
    move = candidate.moves[0]
    return (
        candidate.unclear is Reason.BUY_OR_RESERVE
        and isinstance(move, Buy)
        and powers_of(view).token_after_purchase
        and not shortfall(view.hands[view.mover], move.card, view.rules)
        and not any(word.tag is Tag.RESERVE for word in candidate.sentence.words)
    )


def stands_with_the_move(phrase: TokenPhrase, rest: Sentence | None, candidate: Candidate) -> bool:
    """Return whether no words such as "next turn" part the token from the move. `rest` is the phrase's sentence."""
    if rest is None:
        return True
    others = other_words(rest, candidate)
    if rest is not candidate.sentence:
        return not others
    words, own = phrase.sentence.words, [rest.words[at] for at in candidate.places]
    places = [at for at, word in enumerate(words) if any(word is each for each in own)]
    between = words[max(places) : phrase.places.start] or words[phrase.places.stop : min(places)]
    return not any(
        word is each and word.tag not in (Tag.GEM, Tag.NOBLE, Tag.TAKE, Tag.WITH, Tag.FOR) and word.text != "one"
        for word in between
        for each in others
    )


def other_colour(candidate: Candidate, sentences: Sequence[Sentence], view: View) -> Sentence | None:
    """Return a sentence with a colour that may be meant as the extra token, if the move would be played without it."""
    move = candidate.moves[0] if len(candidate.moves) == 1 else None
    if move is None or not earns_a_token(move, powers_of(view)):
        return None
    token = extra_token(move)
    if token is None and _is_asked_about(move, view):
        return None
    bonus = CARDS[move.card].bonus if isinstance(move, Buy) and move.card in CARDS else None
    own = list_gems(move.tokens) if isinstance(move, Take) else [token, GOLD]
    for sentence in sentences[:_MAX_SENTENCES]:
        words, others = sentence.words, other_words(sentence, candidate)
        for word, after in zip(words, [*words[1:], Word("", Tag.MARK)], strict=True):
            is_loose = word.tag is Tag.GEM and word.value not in own and any(word is each for each in others)
            names_a_thing = after.tag is Tag.CARD or is_a_noun(after) or (after.text == "one" and word.value == bonus)
            if is_loose and not names_a_thing and not _is_a_full_name(sentence):
                return sentence
    return None


def _is_asked_about(move: Move, view: View) -> bool:
    try:
        play(view, move)
    except Refusal as refusal:
        return isinstance(refusal, Ambiguous)
    return False


def _is_a_full_name(sentence: Sentence) -> bool:
    pieces = sentence.text.split()
    return len(pieces) > 1 and all(piece.istitle() for piece in pieces)
