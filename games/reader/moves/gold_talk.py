"""Reads what players say of their gold in a game with a module: what it is worth, and that it alone is to pay."""

from dataclasses import replace

from games.engine.gems import GOLD

from .phrases import Tag
from .phrases import module_words as listed
from .runs import PAUSES
from .sentences import Sentence
from .tokenizer import Word
from .word_lists import length_from


def without_gold_worth(sentence: Sentence) -> Sentence:
    """Return "my gold counts as two" as "my gold", since that two is no number of tokens to pay."""
    words = sentence.words
    for at, word in enumerate(words):
        if word.tag is Tag.GEM and word.value == GOLD and (length := length_from(listed.WORTH_TWO, words, at + 1)):
            end = at + 1 + length
            end += end < len(words) and words[end].tag is Tag.GEM
            return replace(sentence, words=[*words[: at + 1], *words[end:]])
    return sentence


def asks_for_gold_alone(sentence: Sentence) -> bool:
    """Return whether the sentence says "with only gold", unlike "with my only gold" or "gold only if I must"."""
    words = sentence.words
    ends = (at + length for at in range(len(words)) if (length := length_from(listed.GOLD_ALONE, words, at)))
    return any(end == len(words) or _may_follow(words[end]) for end in ends)


def _may_follow(word: Word) -> bool:
    return word.tag in (Tag.MARK, Tag.COURTESY, Tag.BUY, Tag.TAKE) or word.text in (*PAUSES, "and", "و")
