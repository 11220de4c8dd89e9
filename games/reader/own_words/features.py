"""Describes each sentence of a reply, as seen from one candidate move, in the terms that the doubt model weighs."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

from games.engine import Buy, Reserve, Take, View

from .candidates import Candidate
from .named_cards import visible_cards
from .other_words import other_words
from .phrases import PHRASES, Tag
from .runs import OBJECTS, VERBS
from .sentences import Sentence
from .tokenizer import NEGATED, PhraseTable, atoms_of, phrases_in

_TOPICS = frozenset({"food", "people", "work", "travel", "home", "weather", "footer"})  # cues of other business
_MAX_TERMS = 60  # of one sentence; the middle of a longer one is judged as a further sentence


class Term(NamedTuple):
    """A word as the model sees it."""

    text: str
    classes: tuple[str, ...]
    is_unlisted: bool = False


def sentence_features(
    sentences: Sequence[Sentence], candidate: Candidate, others: Sequence[Candidate], view: View, known: Container[str]
) -> Iterator[tuple[Sentence, set[str]]]:
    """Yield the features of each sentence. `known` holds the features that the model has, to tell rare words."""
    own = sentences.index(candidate.sentence)
    for index, sentence in enumerate(sentences):
        terms = _terms(sentence, candidate, [each for each in others if each.sentence is sentence], view)
        side = "own" if index == own else "above" if index < own else "below"
        place = side if abs(index - own) != 1 else f"{side}1"
        for start in range(0, len(terms), _MAX_TERMS):
            features = _features(
                terms[start : start + _MAX_TERMS], side, place, not other_words(sentence, candidate), known
            )
            if index != own:
                lower = sentences[max(own, index)]
                gap = "line" if sentence.line == candidate.sentence.line else "gap" if lower.after_a_gap else "next"
                features |= {f"{place} {gap}", f"{place} lower={sentence.text[0].islower()}"}
                features |= {f"{place} {gap} ^{name}" for name in (terms[0].text, *terms[0].classes)}
            yield sentence, features


def word_feature(word: str) -> str:
    return f"w {word}"


def _features(terms: list[Term], side: str, place: str, is_plain: bool, known: Container[str]) -> set[str]:
    rare = [term.is_unlisted and word_feature(term.text) not in known for term in terms]
    texts = ["^", *("RARE" if is_rare else term.text for term, is_rare in zip(terms, rare, strict=True)), "$"]
    scope = "own" if side == "own" else "other"
    unlisted = sum(term.is_unlisted and not term.classes for term in terms)
    features = {
        place,
        f"{scope} length {min(len(terms) // 2, 8)}",
        *(f"{scope} rare {count}" for count in range(1, min(sum(rare), 4) + 1)),
        *(f"{scope} unlisted {count}" for count in range(min(unlisted, 6) + 1)),
        *(f"b {one} {other}" for one, other in pairwise(texts)),
        *(f"t {one} {two} {three}" for one, two, three in zip(texts, texts[1:], texts[2:], strict=False)),
        *(f"{place} ^{name}" for name in (texts[1], *terms[0].classes)),
        *(f"{place} ${name}" for name in (texts[-2], *terms[-1].classes)),
    }
    zone = "before" if side == "own" else side
    for term, is_rare in zip(terms, rare, strict=True):
        features |= set() if is_rare else {word_feature(term.text), f"{zone} w {term.text}"}
        features |= {f"{prefix} {name}" for name in term.classes for prefix in ("c", f"{zone} c")}
        if term.is_unlisted:
            features |= _word_parts(term.text)
        zone = "after" if term.text.startswith("MOVE") else zone
    for one, other in pairwise([Term("^", ("^",)), *terms, Term("$", ("$",))]):
        features |= {f"cb {a} {b}" for a in _kinds(one) for b in _kinds(other)}
    present = {name for term in terms for name in term.classes}
    topic = "TOPIC" if present & _TOPICS else "NOUNS" if unlisted > 1 else "NOUN" if unlisted else "NO_NOUN"
    classes = sorted((present - _TOPICS - {"general"}) | {topic})
    features |= {f"{side} c {topic}", *([f"{side} plain"] if is_plain else [])}
    return features | {f"p {one} {other}" for one, other in combinations(classes, 2)}


def _kinds(term: Term) -> tuple[str, ...]:
    """Return a word's classes; for a general word, the word itself; for any other, that it is of no class."""
    classes = tuple("TOPIC" if name in _TOPICS else name for name in term.classes if name != "general")
    return classes or (("NOUN",) if term.is_unlisted and not term.classes else (term.text,))


def _word_parts(word: str) -> set[str]:
    """Return the ends of a word, which show its stem, tense and person."""
    if len(word) < 4:
        return set()
    return {
        f"s {word[:4]}",
        f"e {word[-2:]}",
        *(() if word.isascii() else (f"s {word[:3]}", f"s {word[:2]}", f"e {word[-3:]}", f"s {word[:1]}…{word[-1]}")),
    }


def _terms(sentence: Sentence, candidate: Candidate, others: list[Candidate], view: View) -> list[Term]:
    """Return the sentence's words, with those that name the candidate's tokens or card replaced by one term."""
    own = candidate.places if sentence is candidate.sentence else set()
    wishes = candidate.wishes.get(sentence, set())
    other_moves = {
        at: each for each in others if each.fits_table and each.moves != candidate.moves for at in each.places
    }
    same_move = {at for each in others if each.moves == candidate.moves for at in each.places}
    terms: list[Term] = []
    for at, word in enumerate(sentence.words):
        if (
            (at in own or at in wishes)
            and word.tag not in VERBS | {Tag.PASS, Tag.RESERVED}
            and (word.tag in OBJECTS or (terms[-1:] and terms[-1].text in ("MOVE", "WISH")))
        ):
            name = "MOVE" if at in own else "WISH"
            if not terms or terms[-1].text != name:
                terms.append(Term(name, (name if at not in own or candidate.has_verb else "BARE",)))
        elif word.tag in (Tag.GEM, Tag.NUMBER):
            name = word.tag.name + _relation(word.tag, word.value, candidate, view)
            role = (
                ("OTHER_MOVE" if other_moves[at].has_verb else "OTHER_OBJECT",)
                if at in other_moves
                else ("SAME_MOVE",) * (at in same_move)
            )
            terms.append(Term(word.text if word.text == "one" else name, (name, *role)))
        else:
            tag = (
                ("NEGATED",)
                if word.value == NEGATED
                else ()
                if word.tag in (Tag.WORD, Tag.LINK, Tag.MARK)
                else (word.tag.name,)
            )
            tag = tuple(f"OWN_{name}" for name in tag) if at in own else tag
            for atom in (
                word.text.split() if word.text.isascii() or word.tag is Tag.WORD else [word.text.replace(" ", "")]
            ):
                terms.append(Term("?" if atom == "؟" else atom, ("?",) if atom in "?؟" else tag, word.tag is Tag.WORD))
    return _with_cues(terms)


def _relation(tag: Tag, value: int, candidate: Candidate, view: View) -> str:
    """Say how a colour or a number bears on the candidate."""
    move = candidate.moves[0] if candidate.moves else None
    if tag is Tag.GEM:
        return (
            "_GOLD"
            if value == 5
            else ""
            if not isinstance(move, Take)
            else "_TAKEN"
            if move.tokens[value]
            else "_NOT_TAKEN"
        )
    if isinstance(move, Buy | Reserve) and move.card == value:
        return "_SAME"
    return "_SMALL" if value <= 3 else "_IN_SIGHT" if value in visible_cards(view) else ""


def _with_cues(terms: list[Term]) -> list[Term]:
    texts, cues = [term.text for term in terms], _cues()
    for at, term in enumerate(terms):
        longest, length = cues.longest_at(texts, at)
        if longest:
            shortest = cues.get(term.text, ()) if length > 1 else ()
            terms[at] = term._replace(classes=(*term.classes, *longest, *shortest))
    return terms


@cache
def _cues() -> PhraseTable[tuple[str, ...]]:
    classes: dict[str, dict[str, None]] = {}
    for language in PHRASES.values():
        for name, phrases in language.cues.items():
            for phrase in phrases_in(phrases):
                classes.setdefault(" ".join(atoms_of(phrase)), {})[name] = None
    return PhraseTable((phrase, tuple(names)) for phrase, names in classes.items())
