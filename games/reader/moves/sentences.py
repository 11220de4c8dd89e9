"""Splits a player's lines into sentences, and joins the lines of a list such as one colour a line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .phrases import Tag
from .tokenizer import Word, tokenize

_END_OF_SENTENCE = re.compile(
    r"(?<=[.!?؟;؛…۔])(?<!\b(?:[Nn][or]|[MD][rs]|St|vs)\.)(?<!\b(?:Mrs|[Ee]xt|[Tt]el|Ave|Apt)\.)(?<!\b\w\.\w\.)\s+(?=\S)"
)
_BULLET = re.compile(r"(?:[-–—•·◦▪>+]|\*(?= )|\(?(?:\d|[a-c])[.)]|\d-)\s+")
# Our own mail begins its lines with these, and some mail programs quote it without any mark.
_OUR_PREFIXES = tuple("◆◇→←✓│·•")
_LISTED = frozenset({Tag.GEM, Tag.NUMBER, Tag.COUNT, Tag.TOKEN, Tag.LINK, Tag.MARK, Tag.COURTESY})
_OPENS_A_LIST = frozenset({Tag.TAKE, Tag.RETURN, Tag.PAY, Tag.BUY, Tag.RESERVE})
_MAX_LISTED = 12  # words in one item of a list


@dataclass(eq=False)
class Sentence:
    text: str  # as the player wrote it
    words: list[Word]
    line: int  # counted without the empty ones
    after_a_gap: bool  # an empty line stands before it


def split_sentences(lines: Iterable[str]) -> list[Sentence]:
    sentences: list[Sentence] = []
    number, gap, items = 0, False, 0  # `items` counts the lines or sentences that were joined to the last one
    for line in lines:
        if not line:
            gap = True
            continue
        bullet = _BULLET.match(line)
        texts = _END_OF_SENTENCE.split(line[bullet.end() :] if bullet else line)
        for text in texts:
            words = tokenize(text)
            if all(word.tag is Tag.LINK for word in words) or (
                line.startswith(_OUR_PREFIXES) and not (line[0] == "•" and _is_item(words))
            ):
                continue
            last = sentences[-1] if sentences else None
            if last and _continues(last, words, gap, items):
                last.text, items = f"{last.text} {text}", items + 1
                last.words = [word for word in last.words if word.text not in ".;!"] + [Word(",", Tag.LINK), *words]
            else:
                sentences.append(Sentence(text, words, number, gap))
                items = 0
            gap = False
        number += 1
    return sentences


def _is_item(words: list[Word]) -> bool:
    """Return whether the words name one colour, with its count, and nothing else."""
    return (
        len(words) <= _MAX_LISTED
        and all(word.tag in _LISTED and word.text not in "*?" for word in words)
        and len({word.value for word in words if word.tag is Tag.GEM}) == 1
        and all(word.value <= 3 for word in words if word.tag is Tag.NUMBER)
    )


def _continues(last: Sentence, words: list[Word], gap: bool, items: int) -> bool:
    """Return whether the words are the next item of a list, or the object of a verb that ends the last sentence."""
    content = [
        word for word in last.words[-4 * _MAX_LISTED :] if word.tag not in (Tag.LINK, Tag.MARK, Tag.TOKEN, Tag.COURTESY)
    ]
    if not content or items > 4:
        return False
    if content[-1].tag in _OPENS_A_LIST and last.words[-1].text not in ".!?":
        has_object = any(word.tag in (Tag.GEM, Tag.NUMBER) for word in content)
        return (
            not has_object
            and all(word.tag in _LISTED or word.tag is Tag.CARD for word in words)
            and any(word.tag in (Tag.GEM, Tag.NUMBER) for word in words)
        )
    if not _is_item(words):
        return False
    listed = []
    while content and content[-1].tag in (Tag.GEM, Tag.NUMBER, Tag.COUNT):
        listed.append(content.pop())
    gems = [word.value for word in listed if word.tag is Tag.GEM]
    if not gems or (content and content[-1].tag not in _OPENS_A_LIST and not items):
        return False
    # A full take is not continued: "Ruby" under it is a signature.
    is_full = (
        len(gems) >= 3
        or len(gems) > len(set(gems))
        or any(word.value > 1 for word in listed if word.tag is not Tag.GEM)
    )
    return not is_full or (
        bool(items)
        and not gap
        and len(gems) < 5
        and words[0].text == words[0].text
        and _is_item(words)
        and not _is_a_name(words)
    )


def _is_a_name(words: list[Word]) -> bool:
    return len(words) == 1 and words[0].text in ("ruby", "زمرد")
