"""Finds the words that name the extra token of a trading post, such as "and I'll have a red" or "extra: blue"."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from .objective_talk import FOR_A_POST, REMARK
from .phrases import Tag
from .phrases import module_words as listed
from .runs import PAUSES
from .sentences import Sentence
from .tokenizer import NEGATED, Word, is_a_noun
from .word_lists import is_in, length_from, length_until

_MAX_WORDS = 60  # of a sentence that is searched
_BREAKS = PAUSES | {")", ";", "؛"}
_NEXT_CLAUSE = (Tag.RETURN, Tag.PAY, Tag.BUY, Tag.NOBLE, Tag.KEEP)
_ENDS_A_MOVE = (Tag.NUMBER, Tag.GEM, Tag.POINTS, Tag.CARD)
_GIVE = ("بده", "بدی", "بدین", "بدید", "بدهید")
_PLURALS = ("s", "ها", "هام", "مو")
_INSIDE = f"{listed.ONE}, {listed.EXTRA}, {listed.ALSO}, {listed.AROUND_A_TOKEN}"
_SAYS_LITTLE = (Tag.TOKEN, Tag.LEAD_IN, Tag.COURTESY)


class Sign(Enum):
    """What the words around a colour say about whether it is the extra token."""

    VERB = auto()  # "take a red"
    WISH = auto()  # "I want a red", which might be said of a card
    TOKEN = auto()  # "a red token"
    EXTRA = auto()  # "an extra red"
    AS = auto()  # "red as my extra"
    POST = auto()  # "a red for my post"
    JOINED = auto()  # "and a red", "a red too"
    BACK = auto()  # "take a red back", which only a purchase allows
    # What speaks against it
    PAUSE = auto()  # ", red"
    WITH = auto()  # "with a red"
    GIVE = auto()  # "یه قرمز بده", which may be to pay
    IN_A_LIST = auto()  # "a gold and a red"


_VERBS = frozenset({Sign.VERB, Sign.WISH})


@dataclass(frozen=True)
class TokenPhrase:
    sentence: Sentence
    places: range
    gem: int
    signs: frozenset[Sign]

    @property
    def is_explicit(self) -> bool:
        return not self.signs.isdisjoint((*_VERBS, Sign.EXTRA, Sign.POST))


def token_phrases(sentence: Sentence) -> Iterator[TokenPhrase]:
    """Yield each phrase that names one token and gives it no other part, such as a card's colour or a payment."""
    words = sentence.words
    if sentence.is_quoted or len(words) > _MAX_WORDS:
        return
    for at, word in enumerate(words):
        if word.tag is Tag.GEM and not (at and _is_named_twice(words[at - 1], word)):
            after = at + 1 + (at + 1 < len(words) and _is_named_twice(word, words[at + 1]))
            if phrase := _phrase(sentence, _start(words, at), at, _end(words, after)):
                yield phrase


def _is_named_twice(one: Word, other: Word) -> bool:
    """Return whether the words are a stone and its colour, as in "red ruby"."""
    return one.tag is other.tag is Tag.GEM and one.value == other.value and one.text[:2] != other.text[:2]


def _is_a_take(word: Word) -> bool:
    is_an_order = word.tag is Tag.TAKE and word.value != NEGATED and not is_in(listed.NOT_ORDERS, word)
    return is_an_order or is_in(listed.TAKES_BACK, word)


def _start(words: list[Word], start: int) -> int:
    verbs = 0
    while start:
        word = words[start - 1]
        if length_until(listed.AND, words, start) > 1:
            break
        if word.text in (",", "،") and start > 1 and _names_the_token(words, start - 2):
            start -= 1  # "for the extra token, blue"
        elif not verbs and (length := length_until(listed.MORE_VERBS, words, start)):
            start, verbs = start - length, 1
        elif length := length_until(_INSIDE, words, start):
            if word.text in ("رو", "را", ":") and start > 1 and words[start - 2].tag in _ENDS_A_MOVE:
                break
            start -= length
        elif word.tag in _SAYS_LITTLE or word is FOR_A_POST:
            start -= 1
        elif _is_a_take(word) and not verbs and (word.text.isascii() or not _follows_tokens(words, start - 1)):
            start, verbs = start - 1, 1
        else:
            break
    return start


def _names_the_token(words: list[Word], at: int) -> bool:
    return words[at] is FOR_A_POST or any(is_in(listed.EXTRA, word) for word in words[max(0, at - 1) : at + 1])


def _end(words: list[Word], end: int) -> int:
    while end < len(words):
        word = words[end]
        length = length_from(_INSIDE, words, end) if word.text != ":" else 0
        is_its_verb = _is_a_take(word) and not word.text.isascii()
        if not (length or is_its_verb or word.tag in (Tag.TOKEN, Tag.COURTESY) or word in (FOR_A_POST, REMARK)):
            break
        end += length or 1
        if is_its_verb:
            break
    return end


def _phrase(sentence: Sentence, start: int, at: int, end: int) -> TokenPhrase | None:
    words = sentence.words
    signs = _signs(words[start:end], at - start)
    if _describes_something_else(words[start:at], words[at:end], signs) or not _ends_cleanly(words, end, signs):
        return None
    if start and words[start - 1].tag is Tag.WITH and not (signs & _VERBS or length_until(listed.AND, words, start)):
        start, signs = start - 1, signs | {Sign.WITH} | ({Sign.EXTRA} if Sign.JOINED in signs else set())
    elif not _starts_cleanly(words, start, at, signs):
        return None
    ending = [word.text for word in words[end : end + 1]]
    is_a_request = any(word.text.startswith(("can ", "could ", "may ")) for word in words[start:at])
    end += ending == [")"] or (is_a_request and ending == ["?"])
    has_its_verb = any(_is_a_take(word) for word in words[start:at])
    while start and (length := (joined := length_until(listed.AND, words, start)) or words[start - 1].text in _BREAKS):
        start, signs = start - length, signs | {Sign.JOINED if joined else Sign.PAUSE}
    if not start and any(word.text in ("and", "و") for word in words[end : end + 2]):
        signs.add(Sign.JOINED)
    if _follows_tokens(words, start) and not has_its_verb:
        signs.add(Sign.IN_A_LIST)
    return TokenPhrase(sentence, range(start, end), words[at].value, frozenset(signs))


def _signs(own: list[Word], gem: int) -> set[Sign]:
    signs = set()
    for at, word in enumerate(own):
        found = {
            Sign.WISH if is_in(listed.WISHES, word) else Sign.VERB: _is_a_take(word)
            or bool(length_from(listed.MORE_VERBS, own, at)),
            Sign.BACK: word.text in ("back", "پس") or is_in(listed.TAKES_BACK, word),
            Sign.TOKEN: word.tag is Tag.TOKEN,
            Sign.EXTRA: is_in(listed.EXTRA, word),
            Sign.AS: word.text == "as" and at > gem,
            Sign.POST: word is FOR_A_POST,
            Sign.JOINED: bool(length_from(listed.ALSO, own, at)),
        }
        signs |= {sign for sign, is_there in found.items() if is_there}
    if any(word.text in _GIVE for word in own) and not signs & {Sign.JOINED, Sign.EXTRA, Sign.POST}:
        return signs - {Sign.VERB} | {Sign.GIVE}
    return signs


def _starts_cleanly(words: list[Word], start: int, at: int, signs: set[Sign]) -> bool:
    """Return whether the phrase begins a clause, so that no earlier word governs or counts its colour."""
    before = words[start - 1]
    if not start or before.text in _BREAKS or before.tag is Tag.MARK or length_until(listed.AND, words, start):
        return True
    if before.tag is Tag.NUMBER and before.value <= 3 and words[start].tag not in (Tag.TAKE, Tag.LEAD_IN):
        return False
    if before.tag is Tag.BUY:
        return not before.text.isascii() and Sign.VERB in signs
    return start < at and before.tag in _ENDS_A_MOVE and bool(signs & {*_VERBS, Sign.EXTRA})


def _describes_something_else(before: list[Word], rest: list[Word], signs: set[Sign]) -> bool:
    """Return whether the colour is a card's ("the red one", "a red bonus") or is held ("my red", "I have a red")."""
    texts, following = ["", *(word.text for word in before)], rest[1].text if len(rest) > 1 else ""
    is_a_new_one = Sign.VERB in signs and texts[-1] in ("a", "an")
    nouns = [word for word in rest[:2] if word.tag in (Tag.GEM, Tag.TOKEN)]
    is_plural = any(word.text.endswith(_PLURALS) for word in nouns) and not {"one", "of"} <= set(texts)
    is_a_purpose = (
        any(text in ("to", "for", "as", "is", "برای") for text in texts) or texts[-1] == "in"
    )  # "to get a red", "for the red"
    if Sign.BACK in signs:
        return not signs & _VERBS or is_plural
    return (
        is_plural
        or (following == "bonus" and Sign.TOKEN not in signs)
        or (following == "one" and not is_a_new_one)
        or texts[-1] == "my"
        or (signs == {Sign.WISH} and not any(is_in(listed.ONE, word) for word in before))  # "I'm collecting green"
        or ("have" in texts and texts[texts.index("have") - 1] == "i")
        or (is_a_purpose and not signs & {Sign.EXTRA, Sign.TOKEN, Sign.POST})
    )


def _ends_cleanly(words: list[Word], end: int, signs: set[Sign]) -> bool:
    """Return whether no noun, verb or further colour follows that would give the phrase another meaning."""
    if end == len(words):
        return True
    word = words[end]
    is_closed = words[end - 1].tag is Tag.TAKE  # by a Persian verb
    if word.text in _BREAKS or length_from(listed.AND, words, end):
        following = next((each for each in words[end + 1 :] if not _may_open_tokens(each)), None)
        return is_closed or following is None or following.tag is not Tag.GEM or _has_own_verb(words[end + 1 :])
    if word.tag in _NEXT_CLAUSE or word.tag is Tag.WITH:
        return is_closed or (word.text.isascii() and bool(signs))
    return is_closed or word.tag is Tag.MARK or (word.tag is Tag.WORD and not is_a_noun(word))


def _may_open_tokens(word: Word) -> bool:
    return word.tag in (Tag.LINK, Tag.COUNT) or (word.tag is Tag.NUMBER and word.value <= 3)


def _has_own_verb(words: list[Word]) -> bool:
    """Return whether the tokens with which the words begin go back, as in "and a white back"."""
    verb = next((word for word in words if not _may_open_tokens(word) and word.tag not in (Tag.GEM, Tag.TOKEN)), None)
    return verb is not None and (verb.tag is Tag.BACK or (verb.tag is Tag.RETURN and not verb.text.isascii()))


def _follows_tokens(words: list[Word], start: int) -> bool:
    last = next((word for word in reversed(words[:start]) if word.tag not in (Tag.LINK, Tag.TOKEN)), None)
    return last is not None and last.tag is Tag.GEM
