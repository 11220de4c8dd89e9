"""Analyses a whole reply: its sentences, and the moves that they mention at this table."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from games.engine import Take, View

from .candidates import Candidate, bare_verb, candidates_in
from .clauses import Clause, find_clauses, verbs_without_object
from .extra_token import add_token, find_token_phrase, imply_purchase, stands_with_the_move
from .gold_talk import without_gold_worth
from .objective_talk import hide_objectives, without, without_remarks
from .pair_counts import with_counts_first
from .phrases import Tag
from .powers import allows_extra_tokens, move_in_notation, powers_of
from .sentences import Sentence, split_sentences
from .token_phrases import TokenPhrase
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
    if not view.objectives:
        return _analyse(sentences, view, known_names)
    sentences = [hide_objectives(sentence, view.objectives) for sentence in sentences]
    if powers_of(view).token_with_pair:
        sentences = [with_counts_first(sentence) for sentence in sentences]
    if powers_of(view).gold_worth > 1:
        sentences = [without_gold_worth(sentence) for sentence in sentences]
    phrase = find_token_phrase(sentences, known_names) if allows_extra_tokens(view.rules) else None
    return (phrase and _with_token(sentences, phrase, view, known_names)) or _analyse(
        without_remarks(sentences), view, known_names
    )


def _with_token(sentences: list[Sentence], phrase: TokenPhrase, view: View, known_names: set[str]) -> Reply | None:
    """Read the reply as if the phrase were not there, and give its token to the move. Return None if it takes none."""
    move = move_in_notation(phrase.sentence.text, view)
    if move and not (isinstance(move, Take) and sum(move.tokens) == 1):
        return None
    rest = without(phrase.sentence, phrase.places)
    rest = next(iter(without_remarks([rest])), None) if rest else None
    kept = [each for sentence in sentences if (each := rest if sentence is phrase.sentence else sentence)]
    reply = _analyse(without_remarks(kept), view, known_names, phrase)
    takers = [each for each in reply.candidates if each.has_extra_token]
    return reply if takers and all(stands_with_the_move(phrase, rest, each) for each in takers) else None


def _analyse(sentences: list[Sentence], view: View, known_names: set[str], token: TokenPhrase | None = None) -> Reply:
    clauses = {sentence: [] if sentence.is_quoted else find_clauses(sentence.words) for sentence in sentences}
    for sentence, following in pairwise(sentences):
        _borrow_verb(clauses[sentence], following, clauses[following])
    if token:
        imply_purchase([clause for own in clauses.values() for clause in own], token, view)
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
        candidate.has_extra_token = token is not None and add_token(candidate, token, view)
        add_wishes(candidate, clauses, view)
    repeats = _repeats(candidates, view)
    candidates = [each for each in candidates if each.sentence not in repeats and not _is_a_wish(each, candidates)]
    return Reply([each for each in sentences if each not in repeats], clauses, candidates, known_names)


def _repeats(candidates: list[Candidate], view: View) -> set[Sentence]:
    """Return the sentences that only say again, in notation, what an earlier one did. A subject often does."""
    in_notation = [each for each in candidates if move_in_notation(each.sentence.text, view)]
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
