"""Finds a count that follows its colour, as in "red x2, gold", so that it does not go to the next colour."""

from .phrases import Tag
from .runs import PAUSES
from .tokenizer import Word

_TIMES = ("x", "×", "times", "(", "*")
_AFTER_A_COUNT = ("تا", "x", "×")
_BETWEEN_ITEMS = PAUSES | {")", "and", "plus", "+", "&", "و"}


def with_trailing_counts_first(words: list[Word], highest: int) -> list[Word]:
    """Return as many words, with "red x 2" as "2 of red". A number over `highest` is no count."""
    words = list(words)
    for at in [at for at, word in enumerate(words) if word.tag is Tag.GEM]:
        count = at + 1 + (at + 1 < len(words) and words[at + 1].text in _TIMES)
        if count < len(words) and _counts_the_colour_before(words, at, count) and words[count].value <= highest:
            words[at : count + 1] = [words[count], *[Word("of", Tag.LINK)] * (count - at - 1), words[at]]
    return words


def _counts_the_colour_before(words: list[Word], gem: int, at: int) -> bool:
    count = words[at]
    if count.tag not in (Tag.NUMBER, Tag.COUNT) or count.text in ("one", "یه"):
        return False
    following = next((word for word in words[at + 1 :] if word.text not in _AFTER_A_COUNT), None)
    return at > gem + 1 or following is None or following.text in _BETWEEN_ITEMS or following.tag is Tag.NUMBER
