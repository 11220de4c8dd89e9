"""Splits a typed line into words (verbs, gems, numbers and so on), in any of the supported languages."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from enum import Enum, auto
from itertools import islice, product
from typing import NamedTuple

from .vocabulary import VOCABULARIES, Vocabulary


class Kind(Enum):
    """Classifies a word of a move."""

    VERB = auto()
    NOUN = auto()
    GEM = auto()
    DIGITS = auto()
    NUMBER_WORD = auto()
    FILLER = auto()  # ignored: "the", "please", punctuation
    QUESTION = auto()  # a question mark
    DOUBTFUL = auto()  # an abbreviation that fits two gems, such as "b"
    UNKNOWN = auto()


class Word(NamedTuple):
    """Holds what one typed word or phrase means, whatever its language."""

    kind: Kind
    name: str = ""  # a verb's or noun's English name; an unknown word as it was typed
    value: int = 0  # a gem or a number
    may_come_last: bool = False  # a verb that may follow its object, as in Persian


ACTIONS = ("take", "reserve", "buy", "pass")  # the verbs of which a move has exactly one

_LOOK_ALIKES = str.maketrans("يىكةۀەأإآ’‘", "ییکهههااا''", "\u0640")
# An atom is the smallest piece of a line: a number, a run of letters, or one other character.
_ATOM = re.compile(r"(?<![\w#])-\d+|\d+(?:[./]\d+)?|[^\W\d_]+(?:'[^\W\d_]+)?|\S")
_PUNCTUATION = frozenset(",،;؛.۔!…:#№&+×*_-–—\"'`«»“”„‹›()[]")
_TIMES = frozenset("x×*")
_AFTER_A_COUNT = _TIMES | {"تا"}
_ENDS_AN_ITEM = frozenset((*",،;؛.&+)]", "and", "plus", "و"))
# Only these emoji are ignored, since 🔴 may be meant as a token and 👎 as a no.
_IGNORED_EMOJI = frozenset("👍👋👌🙏💪🤞🎉✨🍀🌹🌷🌸❤☺🙂") | {
    *map(chr, (*range(0x1F600, 0x1F610), *range(0x1F3FB, 0x1F400)))
}
_MAX_PHRASE_ATOMS = 4
_MAX_DIGITS = 6


def normalize(text: str) -> str:
    """Fold case, digits and Arabic letter forms, and drop vowel signs and invisible marks, for comparing text."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text.replace("´", "'").replace("№", "#")).casefold().translate(_LOOK_ALIKES)
    return "".join(map(_normalize_char, text))


def _normalize_char(char: str) -> str:
    if char == "\u200c":  # the zero-width non-joiner, which is Persian's half-space
        return " "
    category = unicodedata.category(char)
    return "" if category in ("Cf", "Mn") else str(int(char)) if category == "Nd" else char


def phrase_key(phrase: str) -> str:
    """Return a phrase's lookup key: normalized, and without spaces, since people put them in or leave them out."""
    return "".join(normalize(phrase).split())


def phrase_pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    """Compile a pattern that finds any of `phrases` in normalized text, preferring the longest."""
    alternatives = (
        r"\s*".join(map(re.escape, normalize(each).split())) for each in sorted(phrases, key=len, reverse=True)
    )
    return re.compile(r"\b(?:{})\b".format("|".join(alternatives)))


def tokenize(text: str) -> list[Word]:
    """Split `text` into words, matching the longest known phrase first and dropping fillers.

    "red x2, blue" becomes "2 red blue", since without its marks the count would go to blue.
    """
    atoms = _ATOM.findall(normalize(text))
    words: list[Word] = []
    start = last_end = 0
    while start < len(atoms):
        word, length = _phrase_at(atoms, start)
        end = start + length
        if word.kind is not Kind.FILLER:
            follows_a_gem = bool(words) and words[-1].kind is Kind.GEM
            is_trailing = follows_a_gem and _is_a_trailing_count(word, atoms[last_end:start], atoms[end : end + 2])
            words.insert(len(words) - is_trailing, word)
            last_end = end
        start = end
    return words


def _is_a_trailing_count(word: Word, before: list[str], after: list[str]) -> bool:
    """Return whether the word counts the gem before it. `before` and `after` are the atoms around the word."""
    if word.kind is not Kind.DIGITS and (word.kind is not Kind.NUMBER_WORD or word.value == 1):  # "a red one, blue"
        return False
    following = next((atom for atom in after if atom not in _AFTER_A_COUNT), None)
    return following in _ENDS_AN_ITEM or (len(before) == 1 and before[0] in _TIMES)


def might_be_move(text: str) -> bool:
    """Tell quickly whether a line could be a move, in order to skip prose.

    It is true for every move, and for any line with an action verb and at most two unknown words.
    """
    normalized = normalize(text)
    if not _ACTION_PATTERN.search(normalized.replace(" ", "")):
        return False
    unknown_words = (atom for atom in _ATOM.finditer(normalized) if atom[0].isalpha() and atom[0] not in _KNOWN_ATOMS)
    return next(islice(unknown_words, 2, None), None) is None


def readings_of(word: Word) -> list[list[Word]]:
    """Return what an unknown or ambiguous word may stand for, likeliest first."""
    if len(word.name) <= 3 and all(letter in _GEM_LETTERS for letter in word.name):
        return [
            [Word(Kind.GEM, value=gem) for gem in gems] for gems in product(*map(_GEM_LETTERS.__getitem__, word.name))
        ]
    matches = dict.fromkeys(_LEXICON[key] for key in get_close_matches(word.name, _SPELLINGS, n=3, cutoff=0.66))
    return [[known] for known in matches]


def _phrase_at(atoms: list[str], start: int) -> tuple[Word, int]:
    """Return the word that starts at `atoms[start]`, and how many atoms it covers."""
    for length in range(min(_MAX_PHRASE_ATOMS, len(atoms) - start), 0, -1):
        if word := _LEXICON.get("".join(atoms[start : start + length])):
            return word, length
    atom = atoms[start]
    if atom.isdecimal() and len(atom) <= _MAX_DIGITS:
        return Word(Kind.DIGITS, value=int(atom)), 1
    if atom in "?؟":
        return Word(Kind.QUESTION), 1
    return Word(Kind.FILLER if atom in _PUNCTUATION or atom in _IGNORED_EMOJI else Kind.UNKNOWN, atom), 1


def lexicon_entries(languages: Collection[Vocabulary]) -> Iterator[tuple[str, Word]]:
    """Yield every phrase that a move may contain in any of `languages`, with the word that it stands for."""
    for language in languages:
        yield from _entries(language, languages)


def _entries(language: Vocabulary, all_languages: Collection[Vocabulary]) -> Iterator[tuple[str, Word]]:
    """Yield one language's phrases, with their suffixed forms and pairs such as "red ruby"."""

    def inflected(phrases: tuple[str, ...]) -> list[str]:
        return [phrase + suffix for phrase in phrases for suffix in ("", *language.suffixes)]

    filler, long_fillers = Word(Kind.FILLER), tuple(each for each in language.fillers if len(each) > 2)
    yield from ((phrase, filler) for phrase in language.joiners + language.fillers + language.courtesies)
    yield from ((phrase, filler) for phrase in inflected(long_fillers))
    for name, phrases in language.verbs.items():
        yield from ((phrase, Word(Kind.VERB, name, 0, language.verbs_may_come_last)) for phrase in phrases)
    for name, phrases in language.nouns.items():
        yield from ((phrase, Word(Kind.NOUN, name)) for phrase in inflected(phrases))
    for value, phrases in enumerate(language.numbers, 1):
        for phrase, ending in product(phrases, ("", *language.fillers, *inflected(long_fillers))):  # "دوتا"
            yield phrase + ending, Word(Kind.NUMBER_WORD, value=value)
    for letter, gems in language.letters.items():
        yield letter, Word(Kind.GEM, value=gems[0]) if len(gems) == 1 else Word(Kind.DOUBTFUL, letter)
    for gem, (colours, stones) in enumerate(zip(language.colours, language.stones, strict=True)):
        every_colour = [colour for other in all_languages for colour in other.colours[gem]]
        pairs = [stone + colour for stone in inflected(stones) for colour in every_colour]
        if not language.verbs_may_come_last:  # a verb-first language also puts adjectives first: "red ruby"
            pairs += [colour + stone for stone in inflected(stones) for colour in colours]
        pairs += [phrase.replace(" ", ending) for phrase in stones for ending in language.suffixes]
        yield from ((phrase, Word(Kind.GEM, value=gem)) for phrase in (*inflected(colours + stones), *pairs))


# The last entry for a key wins. tests/engine/test_vocabulary.py fails if two entries for one key differ.
_LEXICON = {phrase_key(phrase): word for phrase, word in lexicon_entries(VOCABULARIES.values())}
_KNOWN_ATOMS = {
    *_LEXICON,
    *(part for phrase, _ in lexicon_entries(VOCABULARIES.values()) for part in normalize(phrase).split()),
    *(suffix for language in VOCABULARIES.values() for suffix in language.suffixes),
}
_ACTION_PATTERN = re.compile(
    "|".join(key for key, word in _LEXICON.items() if word.kind is Kind.VERB and word.name in ACTIONS)
)
_GEM_LETTERS = {letter: gems for language in VOCABULARIES.values() for letter, gems in language.letters.items()}
# The words to which a typo may be corrected.
_SPELLINGS = [
    phrase_key(phrase)
    for language in VOCABULARIES.values()
    for phrases in (*language.verbs.values(), *language.nouns.values(), *language.colours, *language.stones)
    for phrase in phrases
    if " " not in phrase
]
