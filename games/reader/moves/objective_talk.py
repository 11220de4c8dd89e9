"""Hides talk of cities and posts from the reader, so that its numbers and colours are not taken for a move's."""

from collections.abc import Collection
from dataclasses import replace

from games.engine.gems import GOLD

from .phrases import Tag
from .phrases import module_words as listed
from .runs import PAUSES
from .sentences import Sentence
from .tokenizer import Word
from .word_lists import is_in, length_from, length_until, may_begin

# These stand for a whole remark such as "that gets me city 3" until `without_remarks` drops them.
REMARK = Word("remark", Tag.LINK)
FOR_A_POST = Word("post", Tag.LINK)  # "for my post", which may say what a token is
# Any other mention. The doubt model knows no city, but weighs what is said of a noble.
_MENTION = Word("noble", Tag.WORD)
_NAMES = f"{listed.CITY}, {listed.POST}"
_OF_A_DEMAND = (Tag.NUMBER, Tag.GEM, Tag.POINTS)
_JOINS = frozenset({"and", "or", "و", "یا", "/", "+", "&", ",", "،"})
_BEFORE_A_NUMBER = frozenset({"number", "no.", "nr", "#", "ی", "شماره", "شماره ی"})
_ENDS = PAUSES | {")", ".", "!", ";", "؛", "and", "و"}
_NOTHING = Word(".", Tag.MARK)


def hide_objectives(sentence: Sentence, numbers: Collection[int]) -> Sentence:
    """Return the sentence with one word in place of each city or post. `numbers` are those on the table."""
    words, at = sentence.words, 0
    while at < len(words):
        if may_begin(_NAMES, words[at]) and (length := length_from(_NAMES, words, at)):
            is_a_post = bool(length_from(listed.POST, words, at))
            start, end = _start_of_name(words, at, is_a_post), _end_of_name(words, at + length, numbers)
            if start > 1 and words[start - 1].text == "," and _is_numbered_before(words[start - 2 : end + 1], numbers):
                start -= 2
            at, end, word = _with_its_remark(words, start, end, is_a_post)
            words = [*words[:at], word, *words[end:]]
        at += 1
    return sentence if words is sentence.words else replace(sentence, words=words)


def without_remarks(sentences: list[Sentence]) -> list[Sentence]:
    for word in (REMARK, FOR_A_POST):
        sentences = [
            rest
            for sentence in sentences
            if (rest := without(sentence, {at for at, each in enumerate(sentence.words) if each is word}))
        ]
    return sentences


def without(sentence: Sentence, places: Collection[int]) -> Sentence | None:
    """Return the sentence less some words and the links that they leave loose, or None if it has nothing else."""
    if not places:
        return sentence
    words = [word for at, word in enumerate(sentence.words) if at not in places]
    if all(word.text in _ENDS or word.tag is Tag.LINK for word in words):
        return None
    loose = _JOINS - {"or", "یا"}
    words = [
        word
        for word, after in zip(words, [*words[1:], _NOTHING], strict=True)
        if not (word.text in loose and after.text in (".", "!", *loose - {"and", "و"}))
    ]
    while words[0].text in loose:
        del words[0]
    return replace(sentence, words=words)


def _start_of_name(words: list[Word], at: int, is_a_post: bool) -> int:
    """Return where "the 13-point city" or "my second post" begins, given the place of its noun."""
    start = at
    while start and not is_a_post and (words[start - 1].tag in _OF_A_DEMAND or words[start - 1].text in _JOINS):
        start -= 1
    if start < at and start and words[start - 1].text in ("the", "that") and words[at - 1].text not in _JOINS:
        return start - 1
    if [word.tag for word in words[max(0, at - 2) : at]] == [Tag.NUMBER, Tag.POINTS] and words[at].text.isascii():
        at -= 2
    elif at and (words[at - 1].tag is Tag.ORDINAL or is_in(listed.ADJECTIVES, words[at - 1])):
        at -= 1
    return at - bool(at and is_in(listed.OWNERS, words[at - 1]))


def _is_numbered_before(words: list[Word], numbers: Collection[int]) -> bool:
    """Return whether the words are "3, the city" and what follows it, so that the number may be the city's."""
    number, _comma, owner, *rest = words
    return number.tag is Tag.NUMBER and number.value in numbers and owner.text == "the" and len(rest) <= 2


def _end_of_name(words: list[Word], end: int, numbers: Collection[int]) -> int:
    """Return where "city 3", "posts 1 and 2" or "the city with 4 white" ends, given the end of its noun."""

    def word(at: int) -> Word:
        return words[at] if at < len(words) else _NOTHING

    start = end + (word(end).text in _BEFORE_A_NUMBER)
    number, after = word(start), word(start + 1)
    is_persian = not words[end - 1].text.isascii()
    if is_persian and (number.tag is Tag.ORDINAL or is_in(listed.ADJECTIVES, number)):
        return start + 1
    if number.tag is not Tag.NUMBER:
        return _end_of_demand(words, end, (Tag.COSTS, Tag.WITH))
    if after.tag is Tag.POINTS:
        return start + 2
    counts_tokens = after.text == "تا" or (number.text == "یه" or number.text.endswith("تا"))
    if is_persian and (counts_tokens or (after.text in ("رو", "را") and number.value not in numbers)):
        return end  # "برای شهر ۱۷ رو می‌خرم" names a card
    end, is_plural = start + 1, words[end - 1].text.endswith(("s", "های"))
    while is_plural and word(end).text in _JOINS and word(end + 1).tag is Tag.NUMBER and word(end + 1).value in numbers:
        end += 2
    return _end_of_demand(words, end, (Tag.COSTS,))  # after a number, "with" begins a payment


def _end_of_demand(words: list[Word], end: int, openings: tuple[Tag, ...]) -> int:
    start = end + (end < len(words) and words[end].text in ("that", "which"))
    if start == len(words) or not (words[start].tag in openings or words[start].text == "worth"):
        return end
    last = end
    for at, word in enumerate(words[start + 1 :], start + 1):
        if word.tag is Tag.GEM and word.value == GOLD:
            return end
        if word.tag in (Tag.GEM, Tag.POINTS):
            last = at + 1
        elif word.tag is not Tag.NUMBER and word.text not in _JOINS:
            break
    return last


def _with_its_remark(words: list[Word], start: int, end: int, is_a_post: bool) -> tuple[int, int, Word]:
    """Return the start and end of the words to replace, and the word for them."""
    before = length_until(listed.PURPOSES, words, start)
    result = length_until(listed.RESULTS, words, start)
    if not before and (start == result or words[start - result - 1].text in _ENDS):
        before = result
    after = length_from(listed.ENDINGS, words, end)
    has_a_number = any(word.tag is Tag.NUMBER for word in words[start:end])
    stands_apart = (
        has_a_number and start and words[start - 1].text in _ENDS and (end == len(words) or words[end].text in _ENDS)
    )
    follows_a_card = start and words[start - 1].tag is Tag.NUMBER  # "buy 17 city 3"
    names_its_token = is_a_post and end < len(words) and (words[end].tag is Tag.TOKEN or words[end].text == ":")
    if not (before or after or stands_apart or follows_a_card or names_its_token):
        return start, end, _MENTION
    return start - before, end + after, FOR_A_POST if is_a_post else REMARK
