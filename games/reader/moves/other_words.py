"""Tells which words of a reply are neither part of its move nor mere manners, such as a greeting or a name."""

from collections.abc import Collection, Sequence

from .candidates import Candidate
from .phrases import Tag
from .sentences import Sentence
from .tokenizer import Word, atoms_of

_MANNERS = frozenset({Tag.LINK, Tag.MARK, Tag.COURTESY})
_SAYS_NOTHING = _MANNERS | {Tag.LEAD_IN, Tag.TOKEN, Tag.CARD}
MEANINGFUL_MARKS = frozenset("?؟*^❌✖🚫⛔👎🤔🛑✋👆☝👇↑↓")
_QUOTATION_MARKS = frozenset('“”«»"')
_MAX_WORDS_OF_A_NAME = 3


def other_words(sentence: Sentence, candidate: Candidate) -> list[Word]:
    used = candidate.wishes.get(sentence, set()) | (candidate.places if sentence is candidate.sentence else set())
    return [word for at, word in enumerate(sentence.words) if at not in used and word.tag not in _SAYS_NOTHING]


def stands_alone(candidate: Candidate) -> bool:
    """Return whether the candidate's sentence says nothing else."""
    return not other_words(candidate.sentence, candidate)


def is_cited(words: Sequence[Word], places: Collection[int]) -> bool:
    """Return whether the words at `places` stand in quotation marks, in a sentence that says something about them."""
    marks = [word.text for word in words[: min(places)] if word.text in _QUOTATION_MARKS]
    return len(marks) % 2 == 1 and any(word.tag is Tag.WORD for at, word in enumerate(words) if at not in places)


def is_manners(sentence: Sentence) -> bool:
    """Return whether the sentence only greets or thanks."""
    has_words = any(word.tag is Tag.COURTESY for word in sentence.words) or all(
        word.tag is Tag.MARK or word.text == "x" for word in sentence.words
    )
    return has_words and all(word.tag in _MANNERS and word.text not in MEANINGFUL_MARKS for word in sentence.words)


def has_other_words(sentences: Sequence[Sentence], candidate: Candidate) -> bool:
    """Return whether the reply says more than its move, manners, and the names and signature that go with them."""
    below_the_move = signed_off = False
    for sentence in sentences:
        words = other_words(sentence, candidate)
        if sentence is candidate.sentence or sentence in candidate.wishes:
            below_the_move = True
            if words:
                return True
        elif is_manners(sentence):
            signed_off |= below_the_move
        else:
            greets = any(word.tag is Tag.COURTESY for word in sentence.words) and len(words) <= _MAX_WORDS_OF_A_NAME
            if not ((greets or signed_off) and _are_names(words, sentence)):
                return True
            signed_off = below_the_move
    return False


def _are_names(words: list[Word], sentence: Sentence) -> bool:
    """Return whether the words are capitalised, as in "Jo Green, Sales Manager". Persian may have one such word."""
    if any(word.text in MEANINGFUL_MARKS for word in sentence.words) or not any(word.text.isalpha() for word in words):
        return False
    if not all(word.text.isascii() for word in words):
        return len(words) == 1
    lower_case = {
        atom for piece in sentence.text.split() if piece[0].islower() or piece.isupper() for atom in atoms_of(piece)
    }
    is_a_sentence = len(sentence.text.split()) == 1 and sentence.text.endswith((".", "!"))
    return not is_a_sentence and not any(
        word.text in lower_case and word.text.isalpha() and len(word.text) > 2 for word in words
    )
