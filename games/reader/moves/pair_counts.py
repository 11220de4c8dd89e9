"""Tells which colour of "red x2 and a blue" is the pair. Only a holder of trading post 2 can mean such a take."""

from dataclasses import replace

from .phrases import Tag
from .runs import PAUSES
from .sentences import Sentence
from .tokenizer import Word
from .trailing_counts import with_trailing_counts_first

_OF_BOTH_COLOURS = ("both", "each", "هر کدام", "هر کدوم", "هر")


def with_counts_first(sentence: Sentence) -> Sentence:
    """Return the sentence with "red x2" as "2 red", and with no total before the list."""
    words = sentence.words
    if sum(word.tag is Tag.GEM for word in words) < 2 or any(
        word.tag in (Tag.BUY, Tag.RESERVE, Tag.CARD) for word in words
    ):
        return sentence
    words = with_trailing_counts_first(words, highest=2)
    gems = [at for at, word in enumerate(words) if word.tag is Tag.GEM]
    counts = [at for at in range(gems[0]) if words[at].tag in (Tag.NUMBER, Tag.COUNT)]
    if len(counts) == 2 and words[counts[0]].value == 3 and len({words[at].value for at in gems}) == 2:
        del words[counts[0]]
    return replace(sentence, words=words)


def has_unclear_pair(words: list[Word]) -> bool:
    """Return whether the two may count both colours: "two: red and blue", "a couple of reds and blues"."""
    gems = [at for at, word in enumerate(words) if word.tag is Tag.GEM]
    counts = [at for at, word in enumerate(words) if word.tag in (Tag.NUMBER, Tag.COUNT) and word.value == 2]
    if any(word.text in _OF_BOTH_COLOURS for word in words):
        return True
    if not counts:
        return False
    pair = next((at for at in gems if at > counts[0]), None)
    if pair is None:
        return True
    is_apart = any(word.text in PAUSES for word in words[counts[0] : pair])
    others = [at for at in gems if words[at].value != words[pair].value]
    is_counted = any(word.tag is Tag.NUMBER and word.value == 1 for word in words)
    return is_apart or (not is_counted and any(words[at].text.endswith("s") for at in others))
