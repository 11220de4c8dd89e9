"""Splits a player's lines into sentences, and joins the lines of a list such as one colour a line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from games.engine.parsing import MAX_MOVE_LENGTH
from games.reader.our_prefixes import OUR_PREFIXES

from .phrases import Tag
from .tokenizer import Word, tokenize

_END_OF_SENTENCE = re.compile(
    r"(?<=[.!?؟;؛…۔])(?<!\b(?:[Nn][or]|[MD][rs]|St|vs)\.)(?<!\b(?:Mrs|[Ee]xt|[Tt]el|Ave|Apt)\.)(?<!\b\w\.\w\.)\s+(?=\S)"
)
_BULLET = re.compile(r"(?:[-–—•·◦▪>+]|\*(?= )|\(?(?:\d|[a-c])[.)]|\d-)\s+")
_LISTED = frozenset({Tag.GEM, Tag.NUMBER, Tag.COUNT, Tag.TOKEN, Tag.LINK, Tag.MARK, Tag.COURTESY})
_OPENS_A_LIST = frozenset({Tag.TAKE, Tag.RETURN, Tag.PAY, Tag.BUY, Tag.RESERVE})
_COUNTED = frozenset({Tag.GEM, Tag.NUMBER, Tag.COUNT})
_ENDS = (".", ";", "!")
_NAMES = ("ruby", "زمرد")
_MAX_WORDS_OF_AN_ITEM = 12
_MAX_ITEMS = 5
_SHORTEST_PIECE = MAX_MOVE_LENGTH + 1  # of a sentence that is cut, so that no move is played from one


@dataclass(eq=False)
class Sentence:
    text: str  # as the player wrote it
    words: list[Word]
    line: int
    after_a_gap: bool  # an empty line stands before it
    is_quoted: bool = False  # it may be from our own mail, so it can raise a doubt but holds no move


def split_sentences(lines: Iterable[str]) -> list[Sentence]:
    sentences: list[Sentence] = []
    gap, items = False, 0  # `items` counts the lines or sentences that were joined to the last one
    for number, line in enumerate(line.lstrip("\u200e\u200f") for line in lines):
        gap |= not line
        bullet = _BULLET.match(line)
        for text in _pieces(line[bullet.end() :] if bullet else line):
            words = tokenize(text)
            if all(word.tag is Tag.LINK for word in words):
                continue
            is_quoted = line[0] in OUR_PREFIXES and not (line == f"• {text}" and _is_item(words))
            last = sentences[-1] if sentences else None
            if (
                last
                and not (is_quoted or last.is_quoted)
                and items < _MAX_ITEMS
                and _continues(last, words, gap, items)
            ):
                last.text, items = f"{last.text} {text}", items + 1
                last.words = [*(word for word in last.words if word.text not in _ENDS), Word(",", Tag.LINK), *words]
            else:
                sentences.append(Sentence(text, words, number, gap, is_quoted))
                items = 0
            gap = False
    return sentences


def _pieces(line: str) -> Iterator[str]:
    """Yield the line's sentences. A very long one is cut at spaces, so that the work on each is bounded."""
    for text in _END_OF_SENTENCE.split(line):
        while (cut := text.find(" ", _SHORTEST_PIECE, -_SHORTEST_PIECE)) > 0:
            yield text[:cut]
            text = text[cut + 1 :]
        yield text


def _is_item(words: list[Word]) -> bool:
    """Return whether the words name one colour, with its count, and nothing else."""
    return (
        len(words) <= _MAX_WORDS_OF_AN_ITEM
        and all(word.tag in _LISTED and word.text not in ("*", "?", "؟") for word in words)
        and len({word.value for word in words if word.tag is Tag.GEM}) == 1
        and all(word.value <= 3 for word in words if word.tag is Tag.NUMBER)
    )


def _continues(last: Sentence, words: list[Word], gap: bool, items: int) -> bool:
    """Return whether the words are the next item of a list, or the object of a verb that ends the last sentence."""
    if not all(word.tag in _LISTED or word.tag is Tag.CARD for word in words):
        return False
    content = [word for word in last.words if word.tag in _COUNTED or word.tag not in _LISTED]
    if content and content[-1].tag in _OPENS_A_LIST and last.words[-1].text not in (*_ENDS, "?"):
        return any(word.tag in _COUNTED for word in words) and not any(word.tag in _COUNTED for word in content)
    listed = list(takewhile(lambda word: word.tag in _COUNTED, reversed(content)))
    gems = [word.value for word in listed if word.tag is Tag.GEM]
    is_a_list = bool(items) or len(listed) == len(content) or content[-len(listed) - 1].tag in _OPENS_A_LIST
    if not (gems and is_a_list and _is_item(words)):
        return False
    is_whole = (
        len(gems) >= 3
        or len(gems) > len(set(gems))
        or any(word.value > 1 for word in listed if word.tag is not Tag.GEM)
    )
    # Under a whole take, "Ruby" is a signature. Any other colour makes the list too long, which is then refused.
    return not is_whole or (bool(items) and not gap and words[0].text not in _NAMES)
