"""Splits a sentence into words and phrases, each tagged with the part that it can play in a move."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from games.engine.gems import RED
from games.engine.lexer import normalize
from games.engine.vocabulary import VOCABULARIES

from .phrases import PHRASES, Phrases, Tag
from .phrases.schema import expand

Value = TypeVar("Value")
NEGATED = -1  # the value of a verb such as "نمی‌خرم"
_ATOM = re.compile(r"\d(?:st|nd|rd)\b|\d\d[a-wyz]\b|\d[ac-fh-jl-qstvyz]\b|\d+(?:[.:]\d+)*|no\.(?= ?\d)|[^\W\d_]+|\S")
_INSIDE_A_WORD = re.compile(r"(?<=[^\W\d_])'(?=[^\W\d_])")
_HYPHEN = re.compile(r"(?<=\w)-(?=[^\W\d_])|(?<=[^\W\d_])-(?=\w)")
# A URL is not the writer's words, and a random token in it can spell "buy3".
_URL = re.compile(r"\b(?:https?://|www\.)[\w/?#&=%+~.:@-]*[\w/]", re.ASCII)
_MAX_DIGITS = 6
_NEVER_AN_ENDING = ("و", "یه")  # after a space, these are "and" and "one"
_GEM_LETTERS = {letter: gems[0] for letter, gems in VOCABULARIES["en"].letters.items() if len(gems) == 1}
_SLANG = frozenset({"gg", "kk", "ur", "rug"})  # also "good game", "okay", "your" and a carpet
_HEARTS = frozenset("❤♥")
_BEFORE_TOKENS = (Tag.TAKE, Tag.RETURN, Tag.PAY, Tag.NUMBER, Tag.COUNT, Tag.TOKEN)


class Word(NamedTuple):
    """One word, phrase, number or mark."""

    text: str  # normalised
    tag: Tag
    value: int = 0  # a gem, a number or a level


class PhraseTable(dict[str, Value]):
    """Maps phrases to values, and finds the longest one at a place in a text.

    A Persian phrase is keyed without its spaces, since people put them in or leave them out.
    """

    def __init__(self, entries: Iterable[tuple[str, Value]]) -> None:
        super().__init__((_key(phrase), value) for phrase, value in entries)
        self._prefixes = {key[:end] for key in self for end in range(1, len(key))}

    def longest_at(self, atoms: Sequence[str], start: int) -> tuple[Value | None, int]:
        """Return the value of the longest phrase that begins at `atoms[start]`, and how many atoms it covers."""
        key, found, end = atoms[start], None, start + 1
        space, length = " " * key.isascii(), 1
        while True:
            if key in self and (end == start + 1 or atoms[end - 1] not in _NEVER_AN_ENDING):
                found, length = self[key], end - start
            if end == len(atoms) or key not in self._prefixes:
                return found, length
            key, end = key + space + atoms[end], end + 1


def _key(phrase: str) -> str:
    return phrase if phrase.isascii() else phrase.replace(" ", "")


def phrases_in(phrases: str) -> list[str]:
    """Expand one of a language's lists, in normalised spelling."""
    return expand(normalize(phrases))


def atoms_of(text: str) -> list[str]:
    """Split a text into numbers, runs of letters and single other characters, all normalised. A URL is one word."""
    text = _URL.sub("https", normalize(text))
    return _ATOM.findall(_HYPHEN.sub(" ", _INSIDE_A_WORD.sub("", text)))


def tokenize(text: str) -> list[Word]:
    atoms, words, start, known = atoms_of(text), [], 0, lexicon()
    while start < len(atoms):
        meaning, length = known.longest_at(atoms, start)
        spelling = " ".join(atoms[start : start + length])
        words.append(Word(spelling, *meaning) if meaning else _unlisted(spelling))
        start += length
    return _settle_by_context(words)


def _unlisted(atom: str) -> Word:
    if atom.isdecimal() and len(atom) <= _MAX_DIGITS:
        return Word(atom, Tag.NUMBER, int(atom))
    if atom in ",()":  # these cannot be written in a list of phrases
        return Word(atom, Tag.LINK)
    if len(atom) <= 3 and all(letter in _GEM_LETTERS for letter in atom):
        return Word(atom, Tag.LETTERS)
    return Word(atom, Tag.WORD if atom[0].isalnum() else Tag.MARK)


def _settle_by_context(words: list[Word]) -> list[Word]:
    """Decide the words that are tokens or numbers only in some places: letters, hearts, and "نه" (no, or nine)."""
    if not any(word.tag is Tag.LETTERS or word.text in _HEARTS or word.text == "نه" for word in words):
        return words
    content = [at for at, word in enumerate(words) if word.tag is not Tag.LINK]
    names_more = any(
        (word.tag is Tag.NUMBER and word.value > 3) or (word.tag is Tag.GEM and word.text.isalpha()) for word in words
    )
    takes_emoji = not names_more and any(word.tag is Tag.TAKE for word in words)
    settled = {}
    for place, at in enumerate(content):
        word = words[at]
        before = words[content[place - 1]] if place else Word("", Tag.MARK)
        after = words[content[place + 1]] if place + 1 < len(content) else Word("", Tag.MARK)
        if word.tag is Tag.LETTERS:
            settled[at] = _letters(word, before, after)
        elif word.text in _HEARTS:
            beside_a_gem = any(
                each.tag is Tag.GEM and not each.text.isalpha() and each.value != RED for each in (before, after)
            )
            settled[at] = [word if beside_a_gem or takes_emoji else Word(word.text, Tag.MARK)]
        elif word.text == "نه" and before.tag is not Tag.CARD:
            settled[at] = [Word(word.text, Tag.WORD)]
    return [each for at, word in enumerate(words) for each in settled.get(at, (word,))]


def _letters(word: Word, before: Word, after: Word) -> list[Word]:
    """Read "wug" or "r" as tokens if its neighbours allow that, and otherwise as a word."""
    if word.text == "w" and before.tag is Tag.NUMBER and before.value > 3:  # "buy 17 w gold"
        return [Word("w", Tag.WITH)]
    in_a_list = Tag.LETTERS in (before.tag, after.tag) and not (word.text == "u" and after.tag is Tag.WORD)
    after_a_verb = before.tag in _BEFORE_TOKENS and (after.tag is not Tag.WORD or len(word.text) > 1)
    alone = {before.tag, after.tag} <= {Tag.MARK, Tag.COURTESY} and word.text == "rug"
    if in_a_list or after_a_verb or alone or (len(word.text) > 1 and word.text not in _SLANG) or after.tag is Tag.BACK:
        return [Word(letter, Tag.GEM, _GEM_LETTERS[letter]) for letter in word.text]
    return [Word(word.text, Tag.WORD)]


def is_a_noun(word: Word) -> bool:
    """Return whether a word may be a noun from outside the game: it is unlisted, and not one such as "because"."""
    return word.tag is Tag.WORD and word.text not in _common_words()


@cache
def _common_words() -> frozenset[str]:
    return frozenset(word for language in PHRASES.values() for word in phrases_in(language.common_words))


@cache
def lexicon() -> PhraseTable[tuple[Tag, int]]:
    """Return the phrases of every language. It is built on first use, which keeps other commands quick to start."""
    return PhraseTable(entry for language in PHRASES.values() for entry in lexicon_entries(language))


def lexicon_entries(language: Phrases) -> Iterator[tuple[str, tuple[Tag, int]]]:
    numbers = {value: f"{names}{language.number_endings}" for value, names in language.numbers.items()}
    for tens in range(20, 100, 10):
        for unit in range(1, 10):
            numbers[tens + unit] = f"{language.numbers[tens]}{language.tens_joiner}{numbers[unit]}"
    valued: Mapping[Tag, Mapping[int, str]] = {
        Tag.NUMBER: numbers,
        Tag.COUNT: language.counts,
        Tag.ORDINAL: dict(enumerate(language.ordinals, 1)),
        Tag.HEIGHT: dict(enumerate(language.heights, 1)),
        Tag.GEM: dict(enumerate(language.gems)),
    }
    lists = [(phrases, tag, value) for tag, by_value in valued.items() for value, phrases in by_value.items()]
    lists += [(phrases, tag, 0) for tag, phrases in language.tags.items()]
    lists += [(phrases, tag, NEGATED) for tag, phrases in language.negated_verbs.items()]
    for phrases, tag, value in lists:
        yield from ((phrase, (tag, value)) for phrase in phrases_in(phrases))
