"""Counts the tokens that a run of words names, as in "a pair of rubies" or "red x2"."""

from typing import NamedTuple

from games.engine.gems import Tokens
from games.engine.vocabulary import VOCABULARIES

from .phrases import Tag
from .tokenizer import Word, phrases_in
from .trailing_counts import with_trailing_counts_first

_MAX_COUNT = 9
_STONES = tuple(
    stone for language in VOCABULARIES.values() for stones in language.stones for stone in phrases_in(",".join(stones))
)


class NamedTokens(NamedTuple):
    tokens: Tokens  # a colour with no count stands for one
    counted: frozenset[int]  # the gems whose count was given
    plural: frozenset[int]  # the gems that were named in the plural


def named_tokens(words: list[Word]) -> NamedTokens | None:
    """Return the tokens that the words name, or None if they name none or their numbers fit no colour."""
    items = _items(words)
    if items and items[-1].tag is Tag.GEM:  # a list that ends in a count is turned round below
        items = _items(with_trailing_counts_first(words, _MAX_COUNT))
    gems = [word for word in items if word.tag is Tag.GEM]
    if not gems:
        return None
    if len({gem.value for gem in gems}) == 3 == len(gems):  # "three: red, green, blue", "one each of …"
        items = [
            word
            for at, word in enumerate(items)
            if word.tag is Tag.GEM or not (word.value == 1 or (word.value == 3 and at in (0, len(items) - 1)))
        ]
    elif len(gems) == 2 and len(items) == 3 and gems[0] == gems[1] and items[-1].value == 2:  # "🔴🔴, those two"
        items = gems
    elif items[0].tag is Tag.GEM and items[-1].tag is not Tag.GEM:  # "red x2", "blue 1, green 1"
        items = items[::-1]
    counts, counted, count = [0] * 6, set(), 0
    for word in items:
        if word.tag is Tag.GEM:
            counted |= {word.value} if count or counts[word.value] else set()
            counts[word.value] += count or 1
            count = 0
        elif not word.value or word.value > _MAX_COUNT or (count > 1 and count != word.value and word.value != 1):
            return None
        elif count < 2 or word.value != 1:
            count = word.value
    if count > 1:
        return None
    plural = frozenset(gem.value for gem in gems if gem.text.endswith(("s", "ها", "هام", "هامو", "امو", "هایم")))
    return NamedTokens(tuple(counts), frozenset(counted), plural)


def _items(words: list[Word]) -> list[Word]:
    """Return the gems and their counts. A stone beside its own colour ("red ruby") is one gem."""
    items: list[Word] = []
    for at, word in enumerate(words):
        previous = words[at - 1] if at else None
        if word.tag is Tag.GEM:
            is_pair = (
                previous
                and previous.tag is Tag.GEM
                and previous.value == word.value
                and _is_stone(previous) != _is_stone(word)
            )
            if not is_pair:
                items.append(word)
        elif word.tag in (Tag.NUMBER, Tag.COUNT):
            is_pronoun = (
                word.text == "one"
                and previous
                and previous.tag is Tag.GEM
                and not any(each.tag is Tag.GEM for each in words[at + 1 : at + 2])
            )
            if not is_pronoun:
                items.append(word)
    if len(items) > 2 and items[0].value == 1 and Tag.GEM not in (items[0].tag, items[1].tag):  # "one of my two reds"
        del items[1]
    return items


def _is_stone(word: Word) -> bool:
    return word.text.startswith(_STONES)
