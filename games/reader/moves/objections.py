"""The signs that are enough, whatever the doubt model says, to ask before a move is played."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from games.engine import Buy, Take

from .candidates import Candidate
from .clauses import verbs_without_object
from .other_words import MEANINGFUL_MARKS, is_cited, other_words
from .outcomes import Reason
from .phrases import PHRASES, Tag
from .reply import Reply
from .runs import PAUSES
from .sentences import Sentence
from .tokenizer import PhraseTable, Word, atoms_of, phrases_in

_OF_A_MOVE = frozenset(
    {Tag.BUY, Tag.RESERVE, Tag.GEM, Tag.NUMBER, Tag.DECK, Tag.LEVEL, Tag.RETURN, Tag.PAY, Tag.OR, Tag.INSTEAD}
)
_BEFORE_A_VERB = frozenset({Tag.LINK, Tag.LEAD_IN})


class Objection(NamedTuple):
    reason: Reason
    sentence: Sentence


def objection_to(candidate: Candidate, reply: Reply) -> Objection | None:
    own = candidate.sentence
    if (
        candidate.negated
        or _is_negated(candidate)
        or _is_beside_or(candidate)
        or is_cited(own.words, candidate.places)
        or _is_someone_elses(candidate, reply)
        or _points_elsewhere(candidate, reply)
        or _also_reserves(candidate)
    ):
        return Objection(Reason.DOUBT, own)
    if _is_a_question(candidate):
        return Objection(Reason.QUESTION, own)
    repeats = {each.sentence for each in reply.candidates if each.moves[:1] == candidate.moves[:1] and each.has_verb}
    for sentence in reply.sentences:
        if sentence not in repeats and _is_an_amendment(sentence, candidate, reply):
            return Objection(Reason.DOUBT, sentence)
    return None


def _is_negated(candidate: Candidate) -> bool:
    """Return whether "not" stands before the move with no pause between: "I'm not going to buy 17"."""
    for word in reversed(candidate.sentence.words[max(0, min(candidate.places) - 6) : min(candidate.places)]):
        if word.text in _listed("negations"):
            return "why not" not in candidate.sentence.text.lower()
        if word.tag not in _BEFORE_A_VERB or word.text in PAUSES or word.text in ("so", "i", "ill", "im", "and"):
            break
    return False


def _is_someone_elses(candidate: Candidate, reply: Reply) -> bool:
    """Return whether the move is reported ("Ben took two reds", "I bought 17") or told to a player by name."""
    words, start = candidate.sentence.words, min(candidate.places)
    if not start:
        return False
    if words[0].tag is Tag.WORD and words[0].text in reply.names:
        return not any(word.text in ("i", "ill", "im", "من") for word in words[:start])
    has_subject = words[start - 1].tag is Tag.WORD or words[start - 1].text == "i"
    return has_subject and words[start].text in _listed("reported_verbs")


def _points_elsewhere(candidate: Candidate, reply: Reply) -> bool:
    """Return whether a word among the move's own makes it another card: "the card above 38", "Ben's reserved one"."""
    if any(isinstance(move, Take) for move in candidate.moves):
        return False
    words, start, end = candidate.sentence.words, min(candidate.places), max(candidate.places)
    before_a_number = [
        before for before, word in pairwise(words[max(0, start - 1) : end + 1]) if word.tag is Tag.NUMBER
    ]
    skipped = [words[at] for at in range(start, end) if at not in candidate.places]
    after_a_card = words[end + 1 : end + 2] if words[end].tag is Tag.CARD else []
    return any(
        word.text in _listed("pointers") or not reply.names.isdisjoint((word.text, word.text.removesuffix("s")))
        for word in (*before_a_number, *skipped, *after_a_card)
        if word.tag in (Tag.WORD, Tag.HEIGHT)
    )


def _also_reserves(candidate: Candidate) -> bool:
    """Return whether a purchase is followed by "reserve it" in the same sentence."""
    words = candidate.sentence.words
    later = (words[at] for at in verbs_without_object(words, candidate.places) if at > max(candidate.places))
    return any(isinstance(move, Buy) for move in candidate.moves) and any(word.tag is Tag.RESERVE for word in later)


def _is_beside_or(candidate: Candidate) -> bool:
    words = candidate.sentence.words
    before = [word for word in words[: min(candidate.places)] if word.tag not in _BEFORE_A_VERB][-1:]
    after = [word for word in words[max(candidate.places) + 1 :] if word.tag not in _BEFORE_A_VERB][:1]
    inside = words[min(candidate.places) : max(candidate.places)]
    return any(word.tag is Tag.OR for word in (*before, *inside, *after))


def _is_a_question(candidate: Candidate) -> bool:
    """Return whether the move ends in a question mark, and is not a polite request such as "Could I have 17?"."""
    after = candidate.sentence.words[max(candidate.places) + 1 :]
    if not any(word.text in "?؟" for word in after) or any(word.text in PAUSES for word in after):
        return False
    atoms = atoms_of(candidate.sentence.text)
    return not any(_requests().longest_at(atoms, at)[0] for at in range(len(atoms)))


def _is_an_amendment(sentence: Sentence, candidate: Candidate, reply: Reply) -> bool:
    """Return whether another sentence has only words of a move ("*35", "reserve it"), or only a mark such as "?"."""
    words = other_words(sentence, candidate)
    if sentence is candidate.sentence:
        return False
    if not words:
        return all(word.text in MEANINGFUL_MARKS for word in sentence.words) and sentence.text.strip("*") != ""
    if any(word.text == "*" for word in sentence.words) and sentence.text.count("*") == 1:
        return any(word.tag in _OF_A_MOVE for word in words)
    if not all(word.tag in _OF_A_MOVE for word in words):
        return False
    if sentence.line == candidate.sentence.line + 1 and len(sentence.text) <= 2 and words[0].tag is Tag.NUMBER:
        return True  # "buy 8", and "6" on the next line
    in_sight = any(each.sentence is sentence and each.fits_table for each in reply.candidates)
    return in_sight or not all(_may_be_a_signature(word) for word in words)


def _may_be_a_signature(word: Word) -> bool:
    return word.tag in (Tag.GEM, Tag.NUMBER, Tag.LEVEL)


@cache
def _listed(name: str) -> frozenset[str]:
    """Return the phrases of one list of `Phrases`, in every language."""
    return frozenset(phrase for language in PHRASES.values() for phrase in phrases_in(getattr(language, name)))


@cache
def _requests() -> PhraseTable[bool]:
    return PhraseTable((phrase, True) for language in PHRASES.values() for phrase in phrases_in(language.requests))
