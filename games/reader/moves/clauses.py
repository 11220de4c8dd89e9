"""Finds the clauses of a sentence: each run of words that names tokens, a card or a deck, with its verb."""

from dataclasses import dataclass
from typing import NamedTuple

from .phrases import Tag
from .runs import DESCRIBES_A_CARD, MAX_GAP, PAUSES, VERBS, find_runs, is_gold
from .tokenizer import NEGATED, Word

ACTIONS = frozenset({Tag.TAKE, Tag.BUY, Tag.RESERVE})
_ONLY_AFTER = frozenset({Tag.BACK, Tag.STAYS})
_ONLY_BEFORE = frozenset({Tag.WITH, Tag.FOR, Tag.INSTEAD})
_MEANS = {Tag.BACK: Tag.RETURN, Tag.STAYS: Tag.KEEP, Tag.WITH: Tag.PAY, Tag.FOR: Tag.INSTEAD}
_PRONOUNS = frozenset({"it", "that", "this"})


@dataclass
class Clause:
    """A run of words, `words[start:end]` of its sentence, and the verb that governs it, if any."""

    start: int
    end: int
    words: list[Word]
    verb: Tag | None = None
    verb_places: tuple[int, ...] = ()
    negated: bool = False

    @property
    def places(self) -> list[int]:
        return [*range(self.start, self.end), *self.verb_places]

    def has(self, *tags: Tag) -> bool:
        return any(word.tag in tags for word in self.words)

    def govern_by(self, verb: Word, *places: int) -> None:
        self.verb, self.verb_places, self.negated = _MEANS.get(verb.tag, verb.tag), places, verb.value == NEGATED


class _NearbyVerb(NamedTuple):
    distance: int
    at: int
    word: Word


def find_clauses(words: list[Word]) -> list[Clause]:
    words = _settle_reserved(words)
    clauses = [Clause(start, end, words[start:end]) for start, end in find_runs(words)]
    used: set[int] = set()
    for index, clause in enumerate(clauses):
        earlier = clauses[max(0, index - 2) : index]
        floor = earlier[-1].end if earlier else 0
        ceiling = clauses[index + 1].start if index + 1 < len(clauses) else len(words)
        before = _nearest_verb(words, range(clause.start - 1, floor - 1, -1), earlier, clause)
        after = _nearest_verb(words, range(clause.end, ceiling), earlier, clause)
        before = None if before and before.at in used else before
        after = after if after and _may_follow(words, after, ceiling, before) else None
        if before and after and _outranks(after, before, clause):
            clause.govern_by(
                after.word, after.at, *([before.at] * (before.distance < 2 and before.word.tag is Tag.TAKE))
            )
        elif nearest := min(filter(None, (before, after)), default=None):
            clause.govern_by(nearest.word, nearest.at)
        used.update(clause.verb_places)
    _pair_distant_verb(words, clauses, used)
    return clauses


def verbs_without_object(words: list[Word], used: set[int]) -> list[int]:
    """Return the places of the verbs in "I'll buy it" or "and I'm reserving", whose card stands elsewhere."""
    found = []
    for at, word in enumerate(words):
        if word.tag in ACTIONS and at not in used:
            following = words[at + 1] if at + 1 < len(words) else Word("", Tag.MARK)
            is_open = following.tag is not Tag.WORD and following.text not in ("a", "an", "the", "my")
            if following.text in _PRONOUNS or (word.tag is not Tag.TAKE and (is_open or not word.text.isascii())):
                found.append(at)
    return found


def _pair_distant_verb(words: list[Word], clauses: list[Clause], used: set[int]) -> None:
    """Join a sentence's only card that has no verb to its only verb that has no object."""
    cards = [each for each in clauses if each.verb is None and (each.has(*DESCRIBES_A_CARD) or not each.has(Tag.GEM))]
    verbs = verbs_without_object(words, used) if cards else []
    if len({words[at].tag for at in verbs}) == 1 and not any(each.verb in (Tag.BUY, Tag.RESERVE) for each in clauses):
        cards[0].govern_by(words[verbs[0]], *verbs)
    elif cards and not verbs and words[cards[0].start - 1].text == "on" and clauses[0].verb is Tag.PAY:
        cards[0].verb = Tag.BUY  # "spend my gold on 17"


def _settle_reserved(words: list[Word]) -> list[Word]:
    """Make a verb of "reserved" in "card 17 reserved, please", where the sentence does not buy."""
    if not any(word.text == "reserved" for word in words) or any(word.tag is Tag.BUY for word in words):
        return words
    settled = list(words)
    for at, word in enumerate(words):
        is_adjective = (at and words[at - 1].text in ("my", "the")) or any(
            each.tag in (Tag.CARD, Tag.GEM) or each.text == "one" for each in words[at + 1 : at + 2] if at
        )
        if word.text == "reserved" and not is_adjective:
            settled[at] = word._replace(tag=Tag.RESERVE)
    return settled


def _nearest_verb(words: list[Word], places: range, earlier: list[Clause], clause: Clause) -> _NearbyVerb | None:
    distance = 0
    for at in places[: 2 * MAX_GAP]:
        word, stands_before = words[at], at < clause.start
        if word.tag is Tag.TAKE and not stands_before and words[at + 1 : at + 2] and words[at + 1].tag in ACTIONS:
            continue  # an auxiliary: "می‌خوام رزرو کنم"
        if word.tag in VERBS and _can_govern(word, stands_before, distance, earlier, clause):
            return _NearbyVerb(distance, at, word)
        ends_a_clause = (word.text in PAUSES and word.text != ":") or word.text in ("و", "and")
        distance += 2 if ends_a_clause else word.tag not in (Tag.LINK, Tag.COURTESY)
        if distance > MAX_GAP or word.tag is Tag.OR or (word.tag is Tag.FOR and is_gold(clause.words[0])):
            break
    return None


def _can_govern(verb: Word, stands_before: bool, distance: int, earlier: list[Clause], clause: Clause) -> bool:
    if verb.tag in ACTIONS:
        return True
    if not clause.has(Tag.GEM) or clause.has(*DESCRIBES_A_CARD):
        return False
    if verb.tag in _ONLY_AFTER:  # "back" and "پس" also stand before their tokens, as in the notation
        follows_a_move = verb.tag is Tag.BACK and any(
            verb.text == "back" or (verb.text == "پس" and each.verb in ACTIONS) for each in earlier
        )
        return distance == 0 and (not stands_before or follows_a_move)
    if distance > 1 if stands_before else verb.tag in _ONLY_BEFORE:
        return False
    if verb.tag is Tag.FOR:
        return bool(earlier) and is_gold(earlier[-1].words[-1])
    if verb.tag is Tag.WITH:
        return any(map(is_gold, clause.words)) or any(each.verb is Tag.BUY or not each.has(Tag.GEM) for each in earlier)
    return True


def _may_follow(words: list[Word], verb: _NearbyVerb, ceiling: int, before: _NearbyVerb | None) -> bool:
    """Return whether a verb may govern the object before it, and not the one after it."""
    rest = words[verb.at + 1 : ceiling]
    has_object = ceiling < len(words) and not any(word.tag is Tag.WORD or word.text in PAUSES for word in rest)
    if verb.word.tag in _ONLY_AFTER:
        return not (has_object and before and before.word.tag in ACTIONS and verb.word.text == "پس")
    if not verb.word.text.isascii():
        if before and before.word.tag is Tag.WITH:  # "۸ رو با طلا می‌خرم"
            return False
        return not (has_object and before and not any(word.text == "و" for word in rest))
    # In English: "17 is the one I'm buying", "17, I'll take it", "take 17 into my hand"
    return not has_object and (before is None or verb.word.tag is Tag.RESERVE)


def _outranks(after: _NearbyVerb, before: _NearbyVerb, clause: Clause) -> bool:
    """Return whether the later verb decides, as in "give two greens back" or "take 17 into my hand"."""
    if after.word.tag in _ONLY_AFTER:
        return after.word.text != "out"
    if before.word.tag is not Tag.TAKE or before.word.value == NEGATED:
        return False
    if after.word.tag in ACTIONS:
        return after.distance <= 3 and (not clause.has(Tag.GEM) or clause.has(*DESCRIBES_A_CARD) or after.distance == 0)
    return after.distance == 0 and not after.word.text.isascii()
