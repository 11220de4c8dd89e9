"""Lists the features that the doubt model weighs, for each sentence of a reply and one candidate move."""

from collections.abc import Container, Iterator
from itertools import combinations, pairwise

from games.engine import View

from .candidates import Candidate
from .other_words import is_manners, other_words
from .phrases import Tag
from .reply import Reply
from .sentences import Sentence
from .terms import MOVE, MOVE_WITHOUT_VERB, Term, terms_of

_MAX_TERMS = 60  # the rest of a longer sentence is judged as a further one
_NEAR = 6  # sentences
_TOPICS = frozenset({"food", "people", "work", "travel", "home", "weather", "footer"})  # cues of other business
_WARNINGS = frozenset(
    {"correct", "retract", "pause", "undecided", "hedge", "condition", "no", "or", "this move", "?", "OTHER_MOVE"}
)
_ENDS_A_CLAUSE = frozenset({",", "،", ":", "-", "–", "—", "(", ")", "so", "and", "پس", "و"})


def sentence_features(
    reply: Reply, candidate: Candidate, view: View, known: Container[str]
) -> Iterator[tuple[Sentence, set[str]]]:
    """Yield each sentence with its features. `known` holds the model's features, by which rare words are told."""
    own = reply.sentences.index(candidate.sentence)
    terms = [terms_of(each, candidate, reply.mentioned_in(each), view) for each in reply.sentences]
    shared = _of_the_whole_reply(terms, own)
    signed_off = False
    for index, sentence in enumerate(reply.sentences):
        side = "own" if index == own else "above" if index < own else "below"
        side = "wish" if index != own and sentence in candidate.wishes else side
        place = side if abs(index - own) != 1 else f"{side}1"
        is_part = index == own or sentence in candidate.wishes  # of the move
        if not other_words(sentence, candidate) and (is_part or is_manners(sentence)):
            yield sentence, shared | (_of_a_plain_sentence(terms[index]) if is_part else {"manners"})
            signed_off |= index > own and any(word.tag is Tag.COURTESY for word in sentence.words)
            continue
        if index > own and _is_a_signature(sentence, terms[index]):
            yield sentence, shared | {"signature"}
            continue
        layout = set() if index == own else _of_the_layout(reply, index, own, place, terms)
        layout |= {"signed off"} if signed_off else set()
        for start in range(0, len(terms[index]), _MAX_TERMS):
            yield (
                sentence,
                shared | layout | _of_the_words(terms[index][start : start + _MAX_TERMS], side, place, known),
            )


def word_feature(word: str) -> str:
    return f"w {word}"


def _of_the_whole_reply(terms: list[list[Term]], own: int) -> set[str]:
    """Return features that every sentence gets, so that weak signs in several sentences add up."""
    near = range(max(0, own - 2), min(len(terms), own + 4))
    return {
        f"all {'above' if index < own else 'below'} {name}"
        for index in near
        if index != own
        for term in terms[index][:_MAX_TERMS]
        for name in _kinds(term)
    }


def _of_a_plain_sentence(terms: list[Term]) -> set[str]:
    """Return the features of a sentence with nothing but the move, which may still be "I took…" or "is it…"."""
    texts = ["^", *(term.text for term in terms[:_MAX_TERMS])]
    return {"plain", *(f"plain {text}" for text in texts[1:]), *(f"plain {a} {b}" for a, b in pairwise(texts))}


def _is_a_signature(sentence: Sentence, terms: list[Term]) -> bool:
    """Return whether the sentence is capitalised like "Jo Green, Head of Purchasing", with no word of doubt."""
    pieces = [piece for piece in sentence.text.split() if piece[0].isalpha()]
    is_capitalised = all(piece[0].isupper() or piece in ("of", "and", "for", "the", "at") for piece in pieces)
    has_a_name = sum(piece.istitle() for piece in pieces) > 1 or sentence.text == "Ruby"
    return is_capitalised and has_a_name and _WARNINGS.isdisjoint(name for term in terms for name in term.classes)


def _of_the_layout(reply: Reply, index: int, own: int, place: str, terms: list[list[Term]]) -> set[str]:
    sentence, first, last = reply.sentences[index], terms[index][0], terms[index][-1]
    # In a reply that has capitals, a line without one goes on from the line above.
    breaks_case = sentence.text[0].islower() and any(not each.text.islower() for each in reply.sentences[:_NEAR])
    is_on_line = sentence.line == reply.sentences[own].line
    gap = "line" if is_on_line else "gap" if reply.sentences[max(own, index)].after_a_gap else "next"
    features = {
        f"{place} {gap}",
        f"{place} lower={sentence.text[0].islower()}",
        *(f"{place} {gap} ^{name}" for name in (first.text, *first.classes)),
        *(f"{place} {gap} ${name}" for name in (last.text, *last.classes)),
        *(f"{place} {gap} lower ^{name}" for name in (first.text, *first.classes) if breaks_case),
    }
    for neighbour in (index - 1, index + 1):
        if neighbour != own and 0 <= neighbour < len(terms) and reply.sentences[neighbour].line == sentence.line:
            features.add(f"beside {neighbour - index} {_topic(terms[neighbour])}")
    return features


def _of_the_words(terms: list[Term], side: str, place: str, known: Container[str]) -> set[str]:
    scope, topic = "own" if side == "own" else "other", _topic(terms)
    rare = [term.is_unlisted and word_feature(term.text) not in known for term in terms]
    texts = ["^", *("RARE" if is_rare else term.text for term, is_rare in zip(terms, rare, strict=True)), "$"]
    classes = sorted(({name for term in terms for name in term.classes} - _TOPICS - {"general"}) | {topic})
    kinds = [("^",), *map(_kinds, terms), ("$",)]
    features = {
        place,
        f"{side} c {topic}",
        f"{scope} length {min(len(terms) // 2, 8)}",
        *(f"{scope} rare {count}" for count in range(1, min(sum(rare), 4) + 1)),
        *(f"{scope} nouns {count}" for count in range(min(_nouns(terms), 6) + 1)),
        *(f"{place} ^{name}" for name in (texts[1], *terms[0].classes)),
        *(f"{place} ${name}" for name in (texts[-2], *terms[-1].classes)),
        *(f"b {one} {two}" for one, two in pairwise(texts)),
        *(f"t {one} {two} {three}" for one, two, three in zip(texts, texts[1:], texts[2:], strict=False)),
        *(f"cb {one} {two}" for first, second in pairwise(kinds) for one in first for two in second),
        *(f"p {one} {two}" for one, two in combinations(classes, 2)),
    }
    for term, is_rare, zone in zip(terms, rare, _zones(terms, side), strict=True):
        features.update(() if is_rare else (word_feature(term.text), f"{zone} w {term.text}", f"{topic} w {term.text}"))
        features.update(f"{prefix} {name}" for name in term.classes for prefix in ("c", f"{zone} c"))
        if zone in ("before", "after") and MOVE_WITHOUT_VERB in classes:
            features.update(f"without a verb {name}" for name in _kinds(term))
        if term.is_unlisted:
            features.update((f"{zone} unlisted", *_word_parts(term.text)))
    return features


def _zones(terms: list[Term], side: str) -> list[str]:
    """Say of each term whether it is before or after the move, and whether in the move's own clause."""
    places = [at for at, term in enumerate(terms) if any(name.startswith(MOVE) for name in term.classes)]
    if side != "own" or not places:
        return [side] * len(terms)
    ends = [at for at, term in enumerate(terms) if term.text in _ENDS_A_CLAUSE]
    start = max((at for at in ends if at < places[0]), default=-1)
    end = min((at for at in ends if at > places[-1]), default=len(terms))
    return [
        "earlier" if at <= start else "before" if at < places[-1] else "after" if at < end else "later"
        for at in range(len(terms))
    ]


def _nouns(terms: list[Term]) -> int:
    """Count the words of no class, which are mostly the nouns and verbs of other business."""
    return sum(term.is_unlisted and not term.classes for term in terms)


def _topic(terms: list[Term]) -> str:
    if any(name in _TOPICS for term in terms for name in term.classes):
        return "TOPIC"
    return ("NO_NOUN", "NOUN", "NOUNS")[min(_nouns(terms), 2)]


def _kinds(term: Term) -> tuple[str, ...]:
    """Return a word's classes; for a general word, the word itself; for any other, that it is of no class."""
    classes = tuple("TOPIC" if name in _TOPICS else name for name in term.classes if name != "general")
    return classes or (("NOUN",) if term.is_unlisted and not term.classes else (term.text,))


def _word_parts(word: str) -> list[str]:
    """Return the ends of a word, which show its stem, tense and person."""
    if len(word) < 4:
        return []
    more = [] if word.isascii() else [f"s {word[:3]}", f"s {word[:2]}", f"e {word[-3:]}", f"s {word[0]}…{word[-1]}"]
    return [f"s {word[:4]}", f"e {word[-2:]}", *more]
