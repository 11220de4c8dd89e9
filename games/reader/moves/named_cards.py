"""Works out which card or deck a run of words names: by its number, or by colour, points, level, price or place."""

from dataclasses import dataclass

from games.engine import CARDS, View
from games.engine.cards import LEVELS
from games.engine.gems import GOLD, Tokens, excess_over
from games.engine.prices import price

from .named_tokens import named_tokens
from .phrases import Tag
from .runs import DESCRIBES_A_CARD
from .tokenizer import Word

_LEVEL_WORDS = (Tag.LEVEL, Tag.DECK, Tag.ROW)
_PRONOUNS = frozenset({"one", "یه", "یکی"})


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
    items = [word for word in words if word.tag is not Tag.LINK]
    described, numbers, colours = Description(), [], []
    if (costs := next((at for at, word in enumerate(items) if word.tag is Tag.COSTS), None)) is not None:
        named = named_tokens(items[costs:])
        described.cost, items = named and named.tokens, items[:costs]
    tags = [word.tag for word in items]
    described.from_deck = Tag.BLIND in tags or Tag.DECK in tags
    described.free, described.reserved = Tag.FREE in tags, Tag.RESERVED in tags
    described.points = (
        0
        if Tag.NO_POINTS in tags
        else 1
        if Tag.POINTS in tags
        and Tag.NUMBER not in tags[: tags.index(Tag.POINTS)][-1:]
        and any(word.text == "point" for word in items)
        else None
    )
    heights = []
    for at, word in enumerate(items):
        before, after = tags[at - 1] if at else None, tags[at + 1] if at + 1 < len(tags) else None
        if word.tag is Tag.GEM and word.value != GOLD:
            colours.append(word.value)
        elif word.tag is Tag.HEIGHT:
            heights.append((before in _LEVEL_WORDS or after in _LEVEL_WORDS, word.value))
        elif word.tag is Tag.ORDINAL and (before in _LEVEL_WORDS or after in _LEVEL_WORDS):
            described.level = word.value
        elif word.tag is Tag.NUMBER:
            if after is Tag.POINTS and before not in _LEVEL_WORDS:
                described.points = word.value
            elif before in _LEVEL_WORDS and described.level is None:
                described.level = word.value
            elif _is_a_cards_number(word, before, after, len(items)):
                numbers.append(word.value)
    if described.level is None and heights:
        # "The top of the deck" names no level; "the top deck" could, but is as often a verb.
        named_levels = [level for beside, level in heights if not described.from_deck or (beside and level != 3)]
        described.level = named_levels[-1] if named_levels else None
    described.numbers, described.colours = tuple(dict.fromkeys(numbers)), tuple(dict.fromkeys(colours))
    return described


def _is_a_cards_number(word: Word, before: Tag | None, after: Tag | None, length: int) -> bool:
    if word.text in _PRONOUNS or (word.value == 1 and not word.text.isdecimal()):
        return before is Tag.CARD and word.text != "یه"
    return not (word.value <= 3 and after in (Tag.CARD, Tag.RESERVED, Tag.TOKEN) and length > 1)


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
