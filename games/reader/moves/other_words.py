"""Tells which words of a reply are neither part of its move nor mere manners, such as a greeting or a name."""

from collections.abc import Collection, Sequence

from .candidates import Candidate
from .phrases import Tag
from .sentences import Sentence
from .tokenizer import Word, atoms_of

_MANNERS = frozenset({Tag.LINK, Tag.MARK, Tag.COURTESY})
_SAYS_NOTHING = _MANNERS | {Tag.LEAD_IN, Tag.TOKEN, Tag.CARD}
_MEANINGFUL_MARKS = frozenset("?؟*^❌✖🚫⛔👎🤔🛑✋👆☝👇↑↓")
_MAX_WORDS_OF_A_NAME = 3


def other_words(sentence: Sentence, candidate: Candidate) -> list[Word]:
    used = candidate.wishes.get(sentence, set()) | (candidate.places if sentence is candidate.sentence else set())
    return [word for at, word in enumerate(sentence.words) if at not in used and word.tag not in _SAYS_NOTHING]


def stands_alone(candidate: Candidate) -> bool:
    """Return whether the candidate's sentence says nothing else."""
    return not other_words(candidate.sentence, candidate)


def is_manners(sentence: Sentence) -> bool:
    """Return whether the sentence only greets or thanks."""
    has_words = any(word.tag is Tag.COURTESY for word in sentence.words) or all(
        word.tag is Tag.MARK or word.text == "x" for word in sentence.words
    )
    return has_words and all(word.tag in _MANNERS and word.text not in _MEANINGFUL_MARKS for word in sentence.words)


def has_other_words(sentences: Sequence[Sentence], candidate: Candidate, names: Collection[str]) -> bool:
    """Return whether the reply says more than its move, manners, and the names that go with them."""
    known_names = {atom for name in names for atom in atoms_of(name)}
    after_manners = False
    for sentence in sentences:
        words = [word for word in other_words(sentence, candidate) if word.text not in known_names]
        has_manners = any(word.tag is Tag.COURTESY for word in sentence.words)
        is_own = sentence is candidate.sentence
        if words and (is_own or not (has_manners or after_manners) or not _is_a_name(words, sentence)):
            return True
        if not is_own and any(word.text in _MEANINGFUL_MARKS for word in sentence.words):
            return True
        after_manners = has_manners and not words and not is_own and sentence is not sentences[0]
    return False


def _is_a_name(words: list[Word], sentence: Sentence) -> bool:
    """Return whether the words are few, and capitalised where the script has capitals."""
    if len(words) > (_MAX_WORDS_OF_A_NAME if sentence.text.isascii() else 1):
        return False
    capitalised = {atom for piece in sentence.text.split() if not piece[0].islower() for atom in atoms_of(piece)}
    return all(word.text in capitalised and word.text.isalpha() for word in words)
