"""Finds the phrases of one list among a sentence's words, whatever tags the tokenizer gave those."""

from collections.abc import Sequence
from functools import cache

from .tokenizer import Word, phrases_in

_MAX_WORDS = 8  # of a phrase


def length_from(phrases: str, words: Sequence[Word], start: int) -> int:
    """Return how many words the longest of the phrases that begins at `start` covers, or 0."""
    sizes = range(min(_MAX_WORDS, len(words) - start), 0, -1)
    return next((size for size in sizes if _key(words[start : start + size]) in _keys(phrases)), 0)


def length_until(phrases: str, words: Sequence[Word], end: int) -> int:
    """Return how many words the longest of the phrases that ends just before `end` covers, or 0."""
    sizes = range(min(_MAX_WORDS, end), 0, -1)
    return next((size for size in sizes if _key(words[end - size : end]) in _keys(phrases)), 0)


def is_in(phrases: str, word: Word) -> bool:
    return _key([word]) in _keys(phrases)


def may_begin(phrases: str, word: Word) -> bool:
    """Rule out most words quickly."""
    return word.text.replace(" ", "") in _beginnings(phrases)


def _key(words: Sequence[Word]) -> str:
    return "".join([word.text for word in words]).replace(" ", "")


@cache
def _keys(phrases: str) -> frozenset[str]:
    return frozenset(phrase.replace(" ", "") for phrase in phrases_in(phrases))


@cache
def _beginnings(phrases: str) -> frozenset[str]:
    return frozenset(key[:end] for key in _keys(phrases) for end in range(1, len(key) + 1))
