"""Turns the clauses of each sentence into the moves that they may mean at this table."""

from dataclasses import dataclass, field, replace

from games.engine import Buy, Move, Pass, Reserve, ReserveDeck, Take, View
from games.engine.gems import GOLD, NO_TOKENS, plus
from games.engine.lexer import might_be_move
from games.engine.prices import shortfall
from games.engine.rules import must_pass
from games.engine.state import TOKEN_LIMIT
from games.engine.taking import full_take

from .clauses import ACTIONS, Clause, find_clauses
from .named_cards import Description, decks_with_cards, describe, fits, names_a_card, visible_cards
from .named_tokens import named_tokens
from .outcomes import Reason
from .pair_counts import has_unclear_pair
from .phrases import Tag
from .powers import earns_a_token, is_a_pair_and_third, move_in_notation, powers_of, with_extra_token
from .sentences import Sentence
from .tokenizer import is_a_noun


@dataclass(eq=False)
class Candidate:
    """A move that one sentence mentions. The player may or may not mean to play it."""

    sentence: Sentence
    moves: tuple[Move, ...]  # one, unless it is `unclear`
    places: set[int]  # of the sentence's words that spell it
    fits_table: bool  # it names a card in sight, or the tokens of a whole take
    has_verb: bool = True
    negated: bool = False
    unclear: Reason | None = None
    quote: str = ""  # the word that makes it unclear
    wishes: dict[Sentence, set[int]] = field(default_factory=dict)  # the words on what to pay or give back
    has_extra_token: bool = False  # from words that were taken out of the reply


def candidates_in(sentence: Sentence, clauses: list[Clause], view: View) -> list[Candidate]:
    """Return the moves that a sentence mentions, without any wishes that its other clauses add."""
    if sentence.is_quoted:
        return []
    if (move := move_in_notation(sentence.text, view)) is not None:
        return [Candidate(sentence, (move,), set(range(len(sentence.words))), _fits_table(move, view))]
    actions = [clause for clause in clauses if clause.verb is None or clause.verb in ACTIONS]
    found = []
    for clause, places in _merged(actions, view):
        candidate = (_card_move if _is_about_a_card(clause) else _take)(sentence, clause, view)
        if candidate:
            candidate.places, candidate.has_verb, candidate.negated = places, bool(clause.verb), clause.negated
            found.append(candidate)
    passes = {at for at, word in enumerate(sentence.words) if word.tag is Tag.PASS}
    if passes and not clauses and (must_pass(view) or len(sentence.words) <= 4):
        found.append(Candidate(sentence, (Pass(),), passes, must_pass(view)))
    return found


def bare_verb(sentence: Sentence) -> list[Candidate]:
    """Return the move that "buy" or "take" alone begins."""
    words = [word for word in sentence.words if word.tag not in (Tag.COURTESY, Tag.MARK, Tag.LEAD_IN)]
    if len(words) != 1 or words[0].tag not in ACTIONS or not might_be_move(words[0].text):
        return []
    places = set(range(len(sentence.words)))
    if words[0].tag is Tag.TAKE:
        return [Candidate(sentence, (Take(NO_TOKENS),), places, fits_table=False, unclear=Reason.WHICH_TOKENS)]
    move = Buy(0) if words[0].tag is Tag.BUY else Reserve(0)
    return [Candidate(sentence, (move,), places, fits_table=False, unclear=Reason.WHICH_CARD)]


def candidates_of(sentence: Sentence, view: View) -> list[Candidate]:
    return candidates_in(sentence, find_clauses(sentence.words), view)


def _is_about_a_card(clause: Clause) -> bool:
    colours = {word.value for word in clause.words if word.tag is Tag.GEM}
    return names_a_card(clause.words) or (clause.verb in (Tag.BUY, Tag.RESERVE) and len(colours) == 1)


def _merged(clauses: list[Clause], view: View) -> list[tuple[Clause, set[int]]]:
    """Join clauses that name one thing between them: "a red for luck, a green for money and a blue"."""
    merged: list[tuple[Clause, set[int]]] = []
    for clause in clauses:
        if merged and _belong_together(merged[-1][0], clause, view):
            first, places = merged.pop()
            joined = replace(first if first.verb else clause, words=first.words + clause.words)
            merged.append((joined, places | set(clause.places)))
        else:
            merged.append((clause, set(clause.places)))
    return merged


def _belong_together(first: Clause, second: Clause, view: View) -> bool:
    if first.verb and second.verb and (first.verb is not second.verb or first.verb is not Tag.TAKE):
        return False
    if len(first.words) > 40:
        return False
    verb = first.verb or second.verb
    about_cards = [_is_about_a_card(replace(each, verb=verb)) for each in (first, second)]
    if all(about_cards):
        one, other = describe(first.words), describe(second.words)
        if one.numbers and other.numbers:
            return one.numbers == other.numbers
        if one.from_deck or other.from_deck:
            return not (one.numbers or other.numbers or one.colours or other.colours or (one.level and other.level))
        if one.numbers or other.numbers:
            return (
                not (first if one.numbers else second).verb
                and bool(verb)
                and not (one.has_features and other.has_features)
            )
        return sum(fits(card, one, view) for card in visible_cards(view)) > 1 and not (one.colours and other.colours)
    if any(about_cards):
        return False
    named = [named_tokens(each.words) for each in (first, second)]
    if not (named[0] and named[1]):
        return False
    total = plus(named[0].tokens, named[1].tokens)
    return not total[GOLD] and max(total) == 1 and sum(total) <= 3


def _take(sentence: Sentence, clause: Clause, view: View) -> Candidate | None:
    named = named_tokens(clause.words)
    other_colour = next((word.text for word in clause.words if word.tag is Tag.OTHER_COLOUR), "")
    colours = [word.value for word in clause.words if word.tag is Tag.GEM]
    if not colours:
        return None
    move = Take(named.tokens if named else tuple(int(gem in colours) for gem in range(6)))
    candidate = Candidate(sentence, (move,), set(), _fits_table(move, view))
    if other_colour:
        candidate.unclear, candidate.quote, candidate.fits_table = Reason.NO_SUCH_COLOUR, other_colour, len(colours) > 1
    elif named is None or clause.verb in (Tag.BUY, Tag.RESERVE):
        candidate.unclear = Reason.WHICH_TOKENS if named is None else Reason.WHICH_CARD
    elif candidate.fits_table and is_a_pair_and_third(move) and has_unclear_pair(clause.words):
        candidate.unclear = Reason.WHICH_TOKENS
    elif sum(move.tokens) == 1 and not clause.verb and not named.counted:
        candidate.fits_table = False  # a lone colour is more often a name or an adjective
    return candidate


def _card_move(sentence: Sentence, clause: Clause, view: View) -> Candidate | None:
    described = describe(clause.words)
    if described.from_deck and not (described.numbers or described.reserved or described.colours):
        return _deck_move(sentence, clause, described, view)
    if not (_has_a_number(clause, described) or (clause.verb and described.has_features and not described.numbers)):
        return None
    verb, following = clause.verb, sentence.words[clause.end : clause.end + 1]
    if verb is None and not described.reserved and any(is_a_noun(word) for word in following):
        return None  # "the 43 bus"
    if verb is not Tag.BUY and described.reserved and set(described.numbers) & set(view.table):
        verb, described.reserved = Tag.RESERVE, False  # "put 17 in my reserve"
    kind = Reserve if verb is Tag.RESERVE else Buy
    cards, unclear = _by_number(described, view) if described.numbers else _by_features(described, kind, view)
    moves: list[Move] = [kind(card) for card in cards]
    if unclear is Reason.NO_CARD_FITS and described.numbers and earns_a_token(moves[0], powers_of(view)):
        moves[:1] = [with_extra_token(moves[0], gem) for gem in described.colours] or moves[:1]  # "buy 17 red"
    in_sight = [card for card in cards if card in visible_cards(view)]
    out_of_reach = any(card in view.table and shortfall(view.hands[view.mover], card, view.rules) for card in in_sight)
    if verb is None or (verb is Tag.TAKE and (out_of_reach or any(word.tag is Tag.RESERVE for word in sentence.words))):
        unclear = unclear or Reason.BUY_OR_RESERVE
        moves += map(Reserve, cards)
    return Candidate(sentence, tuple(moves), set(), bool(in_sight), unclear=unclear)


def _has_a_number(clause: Clause, described: Description) -> bool:
    """Return whether the clause names a card's number, unlike "I'll take two" or a telephone number."""
    is_spelled_count = all(
        word.value <= 3 and word.text[0].isalpha() for word in clause.words if word.tag is Tag.NUMBER
    )
    if is_spelled_count and clause.verb not in (Tag.BUY, Tag.RESERVE) and not clause.has(Tag.CARD):
        return False
    return any(number < 1000 for number in described.numbers)


def _by_number(described: Description, view: View) -> tuple[list[int], Reason | None]:
    card, *others = described.numbers
    if others:
        return [card, *others], Reason.WHICH_CARD
    if card in visible_cards(view) and not fits(card, replace(described, cost=None), view):  # "17, the blue one"
        return [card, *(each for each in visible_cards(view) if fits(each, described, view))], Reason.NO_CARD_FITS
    return [card], None


def _by_features(described: Description, kind: type[Buy | Reserve], view: View) -> tuple[list[int], Reason | None]:
    """Return the cards that fit. Of several, those that the player cannot buy or reserve now do not count."""
    hand = view.hands[view.mover]
    cards = [card for card in visible_cards(view) if fits(card, described, view)]
    possible = [
        card
        for card in cards
        if (card not in hand.reserved if kind is Reserve else not shortfall(hand, card, view.rules))
    ]
    cards = possible if possible and not described.by_position else cards
    return cards, None if len(cards) == 1 else Reason.SEVERAL_CARDS_FIT if cards else Reason.NO_CARD_FITS


def _deck_move(sentence: Sentence, clause: Clause, described: Description, view: View) -> Candidate | None:
    if clause.verb is None and not (clause.has(Tag.BLIND) and described.level):
        return None
    if described.level:
        unclear = Reason.BUY_OR_RESERVE if clause.verb is Tag.BUY else None
        return Candidate(sentence, (ReserveDeck(described.level),), set(), described.level <= 3, unclear=unclear)
    moves = tuple(map(ReserveDeck, decks_with_cards(view)))
    return Candidate(sentence, moves, set(), clause.verb is Tag.RESERVE, unclear=Reason.WHICH_DECK)


def _fits_table(move: Move, view: View) -> bool:
    match move:
        case Take(tokens):
            shape = sorted(filter(None, tokens))
            fills_hand = sum(view.hands[view.mover].tokens) + sum(tokens) >= TOKEN_LIMIT
            is_short_take = max(tokens) == 1 and sum(tokens) < 3 and (fills_hand or sum(tokens) >= full_take(view.bank))
            has_a_third = shape == [1, 2] and powers_of(view).token_with_pair
            return not tokens[GOLD] and (shape in ([1, 1, 1], [2]) or is_short_take or has_a_third)
        case Buy(card) | Reserve(card):
            return card in visible_cards(view)
        case Pass():
            return must_pass(view)
    return True
