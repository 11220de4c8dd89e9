"""Finds the runs of words in a sentence that each name one thing: some tokens, a card or a deck."""

from games.engine.gems import GOLD

from .phrases import Tag
from .tokenizer import Word

VERBS = frozenset(
    {Tag.TAKE, Tag.BUY, Tag.RESERVE, Tag.RETURN, Tag.PAY, Tag.KEEP, Tag.INSTEAD, Tag.WITH, Tag.FOR, Tag.BACK, Tag.STAYS}
)
DESCRIBES_A_CARD = frozenset(
    {Tag.CARD, Tag.LEVEL, Tag.ROW, Tag.POINTS, Tag.NO_POINTS, Tag.FREE, Tag.RESERVED, Tag.DECK, Tag.BLIND, Tag.COSTS}
)
_NAMES_SOMETHING = (DESCRIBES_A_CARD - {Tag.COSTS}) | {Tag.GEM, Tag.OTHER_COLOUR, Tag.NUMBER}
OBJECTS = _NAMES_SOMETHING | {Tag.COUNT, Tag.ORDINAL, Tag.POSITION, Tag.TOKEN, Tag.HEIGHT, Tag.COSTS}
PAUSES = frozenset(",،:-–—(")
MAX_GAP = 5  # words between two objects of a run, or between a verb and its object
_MAX_RUN = 40  # words


def find_runs(words: list[Word]) -> list[tuple[int, int]]:
    """Return the start and end of each longest run of objects that have only links between them."""
    runs: list[tuple[int, int]] = []
    for at, word in enumerate(words):
        if word.tag in OBJECTS:
            start = runs.pop()[0] if runs and _continues(words, *runs[-1], at) else at
            runs.append((start, at + 1))
    return [(start, end) for start, end in runs if any(word.tag in _NAMES_SOMETHING for word in words[start:end])]


def is_gold(word: Word) -> bool:
    return word.tag is Tag.GEM and word.value == GOLD


def _continues(words: list[Word], start: int, end: int, at: int) -> bool:
    """Return whether the object at `at` continues the run `words[start:end]`."""
    if at - end > MAX_GAP or at - start > _MAX_RUN:
        return False
    run, between, word = words[start:end], words[end:at], words[at]
    if others := [each for each in between if each.tag is not Tag.LINK]:
        # One adjective may stand before a colour: "a shiny red", "two lovely greens".
        counts = words[at - 2].text in ("a", "an") or (words[at - 2].tag is Tag.NUMBER and words[at - 2].value <= 2)
        return counts and others == [words[at - 1]] and others[0].tag is Tag.WORD and word.tag is Tag.GEM
    if (
        is_gold(word) != is_gold(run[-1]) and start and words[start - 1].tag in (Tag.INSTEAD, Tag.KEEP)
    ):  # "جای سبز طلا بده"
        return False
    is_a_card = word.tag is Tag.CARD or (word.tag is Tag.NUMBER and word.value > 7)
    if (
        is_a_card
        and run[-1].tag is Tag.GEM
        and any(each.tag in (Tag.PAY, Tag.WITH) for each in words[max(0, start - 2) : start])
    ):
        return False  # "spend my gold on 17"
    if not any(each.text in PAUSES or each.text in ("و", "and") for each in between):
        return True
    # After a whole take or a card's number, a pause begins something else, unless the list merely goes on.
    if _is_a_take(run):
        if any(each.text not in (*PAUSES, "and", "و", "a", "an", "the", "my") for each in between):
            return False
        if len({each.value for each in run if each.tag is Tag.GEM}) == 1 and not any(
            each.text in PAUSES for each in between
        ):
            return word.tag in (Tag.GEM, Tag.NUMBER, Tag.COUNT)
        return (
            word.tag in (Tag.GEM, Tag.NUMBER)
            and word.value < 6
            and not any(each.tag in VERBS for each in words[at + 1 : at + 4])
        )
    has_a_number = any(each.tag is Tag.NUMBER and each.value > (7 if run[-1].tag is Tag.GEM else 5) for each in run)
    return not has_a_number and not (is_gold(word) and any(each.tag is Tag.CARD for each in run))


def _is_a_take(run: list[Word]) -> bool:
    if any(word.tag in DESCRIBES_A_CARD for word in run):
        return False
    gems = [word.value for word in run if word.tag is Tag.GEM]
    is_doubled = len(gems) == 2 or any(word.value == 2 for word in run if word.tag in (Tag.NUMBER, Tag.COUNT))
    return len(set(gems)) >= 3 or (len(set(gems)) == 1 and is_doubled and gems[0] != GOLD)
