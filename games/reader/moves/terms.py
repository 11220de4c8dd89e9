"""Rewrites a sentence as the doubt model sees it: each word with its classes, and the move as one term."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from games.engine import Buy, Reserve, Take, View
from games.engine.gems import GOLD

from .candidates import Candidate
from .named_cards import visible_cards
from .phrases import PHRASES, Tag
from .runs import OBJECTS
from .sentences import Sentence
from .tokenizer import NEGATED, PhraseTable, Word, atoms_of, phrases_in

MOVE, MOVE_WITHOUT_VERB, WISH = "MOVE", "MOVE_WITHOUT_VERB", "WISH"
_WITHOUT_CLASS = (Tag.WORD, Tag.LINK, Tag.MARK)
_SET_PHRASES = (Tag.COURTESY, Tag.LEAD_IN)  # "if you please" holds no condition


class Term(NamedTuple):
    text: str
    classes: tuple[str, ...]
    is_unlisted: bool = False  # it plays no part in any move


def terms_of(sentence: Sentence, candidate: Candidate, others: Sequence[Candidate], view: View) -> list[Term]:
    """Return the sentence's terms, as seen from `candidate`. `others` are the moves that the sentence mentions."""
    parts = dict.fromkeys(candidate.wishes.get(sentence, ()), WISH)
    parts |= dict.fromkeys(candidate.places if sentence is candidate.sentence else (), MOVE)
    roles = {at: _role(each, candidate) for each in others if each.fits_table for at in each.places}
    terms: list[Term] = []
    for at, word in enumerate(sentence.words):
        part = parts.get(at)
        if part and terms and terms[-1].text == part and word.tag in (*OBJECTS, Tag.LINK):
            continue
        if part and word.tag in OBJECTS and word.tag is not Tag.RESERVED:
            terms.append(Term(part, (part if part == WISH or candidate.has_verb else MOVE_WITHOUT_VERB,)))
        elif part and word.tag is not Tag.LINK:
            terms.append(Term(word.text.replace(" ", "_"), (f"{part}_{word.tag.name}",)))
        elif word.tag in (Tag.GEM, Tag.NUMBER):
            name = word.tag.name + _bearing(word, candidate, view)
            terms.append(Term("one" if word.text == "one" else name, (name, *roles.get(at, ()))))
        else:
            terms += _plain_terms(word)
    return _with_cues(terms)


def _role(other: Candidate, candidate: Candidate) -> tuple[str]:
    return ("SAME_MOVE" if other.moves == candidate.moves else "OTHER_MOVE" if other.has_verb else "OTHER_OBJECT",)


def _bearing(word: Word, candidate: Candidate, view: View) -> str:
    """Say how a colour or a number bears on the candidate."""
    move = next(iter(candidate.moves), None)
    if word.tag is Tag.NUMBER:
        if isinstance(move, Buy | Reserve) and move.card == word.value:
            return "_SAME"
        return "_SMALL" if word.value <= 3 else "_IN_SIGHT" if word.value in visible_cards(view) else ""
    if word.value == GOLD:
        return "_GOLD"
    return "" if not isinstance(move, Take) else "_TAKEN" if move.tokens[word.value] else "_NOT_TAKEN"


def _plain_terms(word: Word) -> Iterator[Term]:
    if word.text in ("?", "؟"):
        yield Term("?", ("?",))
        return
    classes = ("NEGATED",) if word.value == NEGATED else () if word.tag in _WITHOUT_CLASS else (word.tag.name,)
    if not word.text.isascii():
        yield Term(word.text.replace(" ", ""), classes, word.tag is Tag.WORD)
    elif word.tag in _SET_PHRASES:
        yield Term(word.text.replace(" ", "_"), classes)
    else:
        yield from (Term(atom, classes, word.tag is Tag.WORD) for atom in word.text.split())


def _with_cues(terms: list[Term]) -> list[Term]:
    cues = cues_in([term.text for term in terms])
    return [term._replace(classes=term.classes + more) for term, more in zip(terms, cues, strict=True)]


def cues_in(atoms: Sequence[str]) -> list[tuple[str, ...]]:
    """Return, for each atom, its classes and those of the phrase that it begins."""
    cues, found = _cues(), []
    for at, atom in enumerate(atoms):
        of_phrase, length = cues.longest_at(atoms, at)
        found.append((*(of_phrase or ()), *(cues.get(atom, ()) if length > 1 else ())))
    return found


@cache
def _cues() -> PhraseTable[tuple[str, ...]]:
    classes: dict[str, dict[str, None]] = {}
    for language in PHRASES.values():
        for name, phrases in language.cues.items():
            for phrase in phrases_in(phrases):
                classes.setdefault(" ".join(atoms_of(phrase)), {})[name] = None
    return PhraseTable((phrase, tuple(names)) for phrase, names in classes.items())
