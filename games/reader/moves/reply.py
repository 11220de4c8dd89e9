"""Analyses a whole reply: its sentences, and the moves that they mention at this table."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from games.engine import View
from games.engine.parsing import try_parse

from .candidates import Candidate, bare_verb, candidates_in
from .clauses import Clause, find_clauses, verbs_without_object
from .phrases import Tag
from .sentences import Sentence, split_sentences
from .tokenizer import atoms_of
from .typos import misspelt_candidate
from .wishes import add_wishes

MAX_CANDIDATES = 8  # that fit the table; a text with more gets a question
_MAX_SENTENCES_CORRECTED = 40


@dataclass
class Reply:
    sentences: list[Sentence]
    clauses: dict[Sentence, list[Clause]]
    candidates: list[Candidate]
    names: set[str]  # the words of the players' names

    def mentioned_in(self, sentence: Sentence) -> list[Candidate]:
        return self._by_sentence.get(sentence, [])

    @cached_property
    def _by_sentence(self) -> dict[Sentence, list[Candidate]]:
        return {sentence: list(found) for sentence, found in groupby(self.candidates, key=lambda each: each.sentence)}


def analyse(lines: Iterable[str], view: View, names: Iterable[str] = ()) -> Reply:
    sentences, known_names = split_sentences(lines), {atom for name in names for atom in atoms_of(name)}
    for sentence in sentences:
        _mark_names(sentence, known_names)
    clauses = {sentence: [] if sentence.is_quoted else find_clauses(sentence.words) for sentence in sentences}
    for sentence, following in pairwise(sentences):
        _borrow_verb(clauses[sentence], following, clauses[following])
    candidates: list[Candidate] = []
    for index, sentence in enumerate(sentences):
        found = candidates_in(sentence, clauses[sentence], view)
        if index < _MAX_SENTENCES_CORRECTED and (misspelt := misspelt_candidate(sentence, found, view)):
            found = [misspelt, *(each for each in found if not each.places & misspelt.places)]
        candidates += found
    candidates = candidates or [
        each for sentence in sentences[:3] if not sentence.is_quoted for each in bare_verb(sentence)
    ]
    for candidate in [each for each in candidates if each.fits_table][:MAX_CANDIDATES]:
        add_wishes(candidate, clauses, view)
    repeats = _repeats(candidates)
    candidates = [each for each in candidates if each.sentence not in repeats and not _is_a_wish(each, candidates)]
    return Reply([each for each in sentences if each not in repeats], clauses, candidates, known_names)


def _repeats(candidates: list[Candidate]) -> set[Sentence]:
    """Return the sentences that only say again, in notation, what an earlier one did. A subject often does."""
    in_notation = [each for each in candidates if try_parse(each.sentence.text)]
    first = {each.moves: each for each in reversed(in_notation)}
    return {each.sentence for each in in_notation if first[each.moves] is not each}


def _mark_names(sentence: Sentence, known_names: set[str]) -> None:
    """Treat a player's name as a courtesy, after a greeting or where the sentence has nothing else."""
    words = sentence.words
    is_name = [word.tag is Tag.WORD and word.text in known_names for word in words]
    if not any(is_name):
        return
    is_alone = all(
        name or word.tag in (Tag.LINK, Tag.MARK, Tag.COURTESY) for word, name in zip(words, is_name, strict=True)
    )
    for at, word in enumerate(words):
        if is_name[at] and (is_alone or (at and words[at - 1].tag is Tag.COURTESY)):
            words[at] = word._replace(tag=Tag.COURTESY)


def _borrow_verb(clauses: list[Clause], following: Sentence, its_clauses: list[Clause]) -> None:
    """Read "The black one in the bottom row. I'll buy it." as one clause."""
    if clauses and not its_clauses and len(following.words) <= 6 and not any(clause.verb for clause in clauses):
        verbs = [following.words[at] for at in verbs_without_object(following.words, set())]
        if len(verbs) == 1 and not clauses[0].has(Tag.TOKEN):
            clauses[0].govern_by(verbs[0])


def _is_a_wish(candidate: Candidate, candidates: list[Candidate]) -> bool:
    return any(
        candidate.places <= each.wishes.get(candidate.sentence, set())
        for each in candidates[: 4 * MAX_CANDIDATES]
        if each.wishes
    )
