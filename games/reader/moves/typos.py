"""Finds a move in a sentence that has one or two misspelt words. Such a move is offered, and never played."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice, product

from games.engine import Take, View
from games.engine.gems import BLACK, BLUE
from games.engine.vocabulary import VOCABULARIES

from .candidates import Candidate, candidates_of
from .outcomes import Reason
from .phrases import Tag
from .powers import powers_of
from .sentences import Sentence
from .tokenizer import Word, phrases_in, tokenize

_MAX_WORDS = 24  # in a sentence that is searched
_MAX_MISSPELT = 3
_MAX_TRIED = 12
_BESIDE_A_MOVE = frozenset(
    {Tag.GEM, Tag.NUMBER, Tag.TAKE, Tag.BUY, Tag.RESERVE, Tag.RETURN, Tag.CARD, Tag.DECK, Tag.COUNT}
)
_LOOK_LIKE_DIGITS = str.maketrans("oli", "011")
_MORE_SPELLINGS = (
    "taking, buying, reserving, rubies, reds, blues, greens, whites, blacks, sapphires, diamonds, emeralds"
)


def misspelt_candidate(sentence: Sentence, as_written: list[Candidate], view: View) -> Candidate | None:
    """Return the move that the sentence spells once corrected, if that is more of a move than it spells as written."""
    words = sentence.words
    if sentence.is_quoted or len(words) > _MAX_WORDS or not any(word.tag in _BESIDE_A_MOVE for word in words):
        return None
    if any(each.fits_table and not each.unclear and len(each.places) == len(words) for each in as_written):
        return None
    written = {at for candidate in as_written if candidate.fits_table and candidate.has_verb for at in candidate.places}
    fixes = dict(islice(_corrections(words), _MAX_MISSPELT))
    found: list[Candidate] = []
    for choice in islice(product(*([*fixes[at], words[at]] for at in fixes)), _MAX_TRIED if fixes else 0):
        changed = {at: word for at, word in zip(fixes, choice, strict=True) if word is not words[at]}
        corrected = replace(sentence, text="", words=[changed.get(at, word) for at, word in enumerate(words)])
        for candidate in candidates_of(corrected, view) if changed else ():
            if (
                changed.keys() <= candidate.places
                and not candidate.unclear
                and _is_better(candidate, as_written, written, changed, view)
            ):
                candidate.quote = words[min(changed)].text
                found.append(candidate)
    if not found:
        return None
    best = max(found, key=lambda each: (each.fits_table, len(each.places)))
    peers = [each for each in found if (each.fits_table, len(each.places)) == (best.fits_table, len(best.places))]
    moves = tuple(dict.fromkeys(move for each in peers for move in each.moves))
    reason = Reason.BLUE_OR_BLACK if best.quote == "b" else Reason.TYPO
    return replace(best, sentence=sentence, moves=moves, unclear=reason)


def _is_better(
    candidate: Candidate, as_written: list[Candidate], written: set[int], changed: dict[int, Word], view: View
) -> bool:
    fixes_a_verb = any(word.tag is not Tag.GEM for word in changed.values())
    if not candidate.has_verb and not candidate.fits_table:
        return False
    if fixes_a_verb:
        return not written & candidate.places
    # A colour is corrected only in a take that is short of one.
    takes = (each.moves[0] for each in as_written if each.fits_table and each.places & candidate.places)
    pair_is_whole = not powers_of(view).token_with_pair
    is_whole = any(
        not isinstance(move, Take) or sum(move.tokens) == 3 or (2 in move.tokens and pair_is_whole) for move in takes
    )
    return not is_whole and (candidate.fits_table or not as_written)


def _corrections(words: list[Word]) -> Iterator[tuple[int, list[Word]]]:
    """Yield the place of each unknown word that stands beside a word of the game, with what it may be."""
    content = [at for at, word in enumerate(words) if word.tag is not Tag.LINK or word.text in (",", "،")]
    for place, at in enumerate(content):
        word = words[at]
        near = [words[each] for each in content[max(0, place - 2) : place + 3] if each != at]
        if word.tag is not Tag.WORD or not any(each.tag in _BESIDE_A_MOVE for each in near):
            continue
        if word.text == "b":
            yield at, [Word("b", Tag.GEM, BLUE), Word("b", Tag.GEM, BLACK)]
        elif word.text[0].isdecimal():  # "2o" for 20, or "39e" for 39
            numbers = (word.text.translate(_LOOK_LIKE_DIGITS), word.text[:-1])
            yield at, [Word(each, Tag.NUMBER, int(each)) for each in numbers if each.isdecimal()]
        elif len(word.text) > 1 and (matches := _close_words(word.text)):
            before, after = (
                words[content[each]].tag if 0 <= each < len(content) else None for each in (place - 1, place + 1)
            )
            verb_fits = after in _BESIDE_A_MOVE or (before in _BESIDE_A_MOVE and not word.text.isascii())
            if matches := [match for match in matches if match.tag is Tag.GEM or verb_fits]:
                yield at, matches


def _close_words(typed: str) -> list[Word]:
    most = 2 if len(typed) >= 5 else 1
    distances = (
        (edit_distance(typed, word.text), word)
        for word in _spellings()
        if abs(len(word.text) - len(typed)) <= most and len(set(typed) ^ set(word.text)) <= 2 * most
    )
    close = sorted(
        (pair for pair in distances if pair[0] <= (most if len(pair[1].text) >= 6 else 1)), key=lambda pair: pair[0]
    )
    return list({(word.tag, word.value): word for distance, word in close if distance == close[0][0]}.values())


@cache
def _spellings() -> list[Word]:
    """Return the words to which a typo may be corrected: the notation's verbs and colours."""
    lists = (
        phrases
        for language in VOCABULARIES.values()
        for phrases in (
            *(language.verbs[verb] for verb in ("take", "buy", "reserve")),
            *language.colours[:5],
            *language.stones,
        )
    )
    spellings = phrases_in(",".join([_MORE_SPELLINGS, *(phrase for phrases in lists for phrase in phrases)]))
    return [
        word
        for spelling in spellings
        if spelling != "get"
        for word in tokenize(spelling.replace(" ", ""))
        if word.tag is not Tag.WORD
    ]


def edit_distance(one: str, other: str) -> int:
    """Count the letters to add, drop, change or swap with a neighbour."""
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one, 1):
        row = [i]
        for j, wanted in enumerate(other, 1):
            cost = min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (letter != wanted))
            swapped = i > 1 and j > 1 and letter == other[j - 2] and one[i - 2] == wanted
            row.append(min(cost, rows[-2][j - 2] + 1) if swapped else cost)
        rows.append(row)
    return rows[-1][-1]
