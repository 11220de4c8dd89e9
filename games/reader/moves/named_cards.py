"""Works out which card or deck a run of words names: by its number, or by colour, points, level, price or place."""

from dataclasses import dataclass
from itertools import pairwise

from games.engine import CARDS, View
from games.engine.cards import LEVELS
from games.engine.gems import Tokens, excess_over
from games.engine.prices import price

from .named_tokens import named_tokens
from .phrases import Tag
from .runs import DESCRIBES_A_CARD, is_gold
from .tokenizer import Word

_LEVEL_WORDS = (Tag.LEVEL, Tag.DECK, Tag.ROW)
_NOTHING = Word("", Tag.MARK)
_MOST_OF_A_COLOUR = 7  # in a price


@dataclass
class Description:
    """What the words say of a card. Each field is None, or false, if they say nothing of it."""

    numbers: tuple[int, ...] = ()
    colours: tuple[int, ...] = ()
    points: int | None = None
    level: int | None = None
    cost: Tokens | None = None  # part of it, at least
    free: bool = False
    reserved: bool = False
    from_deck: bool = False
    by_position: bool = False  # "the second", "on the left": mail programs lay the cards out differently

    @property
    def has_features(self) -> bool:
        return bool(self.colours or self.level or self.cost or self.free or self.reserved) or self.points is not None


def names_a_card(words: list[Word]) -> bool:
    """Return whether the words are about a card or a deck rather than tokens."""
    gems = {word.value for word in words if word.tag is Tag.GEM}
    if len(gems) > 1 and not any(word.tag in (Tag.COSTS, Tag.CARD) for word in words):
        return False
    if any(word.tag in DESCRIBES_A_CARD and not (word.tag is Tag.DECK and gems) for word in words):
        return True
    if not gems:
        return any(word.tag is Tag.NUMBER for word in words) and not any(
            word.tag in (Tag.TOKEN, Tag.OTHER_COLOUR) for word in words
        )
    return any(word.tag is Tag.NUMBER and word.value > 9 for word in words) or (
        words[-1].text == "one" and len(words) > 1 and words[0].tag is Tag.GEM
    )


def describe(words: list[Word]) -> Description:
    items = [word for word in words if word.tag is not Tag.LINK or word.text == "worth"]
    described = Description()
    if price_at := _start_of_price(items):
        named = named_tokens(items[price_at:])
        described.cost, items = named and named.tokens, items[:price_at]
    tags = {word.tag for word in items}
    described.from_deck = bool(tags & {Tag.BLIND, Tag.DECK})
    described.free, described.reserved = Tag.FREE in tags, Tag.RESERVED in tags
    described.colours = tuple(dict.fromkeys(word.value for word in items if word.tag is Tag.GEM and not is_gold(word)))
    if Tag.NO_POINTS in tags or any(word.text == "point" for word in items):  # "worth a point", unless a number follows
        described.points = int(Tag.NO_POINTS not in tags)
    padded = [_NOTHING, *items, _NOTHING]
    for before, word, after in zip(padded, items, padded[2:], strict=False):
        _note(described, before, word, after)
    return described


def _start_of_price(items: list[Word]) -> int:
    """Return the index at which "that costs three white" begins, or 0."""
    for at, (word, after) in enumerate(pairwise(items)):
        counts_tokens = word.tag is Tag.NUMBER and word.value <= _MOST_OF_A_COLOUR and after.tag is Tag.GEM
        if at and (word.tag is Tag.COSTS or (counts_tokens and items[at - 1].tag not in (*_LEVEL_WORDS, Tag.LINK))):
            # "card 3, the white one" has a number, and "the card with three white" a price.
            return 0 if items[at - 1].tag is Tag.CARD and word.text.isdecimal() else at
    return 0


def _note(described: Description, before: Word, word: Word, after: Word) -> None:
    """Add what one word says, given its neighbours."""
    names_a_level = before.tag in _LEVEL_WORDS or after.tag in _LEVEL_WORDS
    if word.tag is Tag.HEIGHT:
        # "The top of the deck" names no level, but "the top row" does.
        is_top_card = described.from_deck and (
            not names_a_level or (word.value == 3 and Tag.ROW not in (before.tag, after.tag))
        )
        described.level = described.level or (None if is_top_card else word.value)
    elif word.tag is Tag.ORDINAL and names_a_level:
        described.level = word.value
    elif word.tag in (Tag.ORDINAL, Tag.POSITION):
        described.by_position = True
    elif word.tag is Tag.NUMBER:
        if (
            before.tag in _LEVEL_WORDS
            and not (after.tag is Tag.POINTS and (described.level or word.value > 3))
            and word.text not in ("یه", "یکی")
        ):
            described.level = word.value
        elif after.tag is Tag.POINTS or before.text == "worth":
            described.points = word.value
        elif _is_a_cards_number(before, word, after) and word.value not in described.numbers:
            described.numbers += (word.value,)


def _is_a_cards_number(before: Word, word: Word, after: Word) -> bool:
    if word.value == 1 and not word.text.isdecimal():  # mostly a pronoun or an article
        return before.tag is Tag.CARD and word.text != "یه"
    if word.value <= _MOST_OF_A_COLOUR and after.tag is Tag.GEM and not word.text.isdecimal():
        return False
    return not (word.value <= 3 and after.tag in (Tag.CARD, Tag.RESERVED, Tag.TOKEN))


def visible_cards(view: View) -> list[int]:
    """Return the cards that the mover could name: those face up, and their own reserves."""
    return [card for card in (*view.table, *view.hands[view.mover].reserved) if card in CARDS]


def fits(card: int, described: Description, view: View) -> bool:
    """Return whether a visible card has every feature that was named."""
    hand, face = view.hands[view.mover], CARDS[card]
    return (
        described.colours in ((), (face.bonus,))
        and described.points in (None, face.points)
        and described.level in (None, face.level)
        and not (described.free and any(price(hand, card)))
        and not (described.reserved and card not in hand.reserved)
        and (described.cost is None or _costs(described.cost, face.cost) or _costs(described.cost, price(hand, card)))
    )


def _costs(named: Tokens, cost: Tokens) -> bool:
    return not any(excess_over(named, cost)) and all(
        count in (0, 1, owed) for count, owed in zip(named, cost, strict=True)
    )


def decks_with_cards(view: View) -> list[int]:
    return [level for level in LEVELS if view.decks[level - 1]]
