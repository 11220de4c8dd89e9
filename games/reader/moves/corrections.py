"""Works out what a correction such as "*35" or "black, not green" makes of a move, so that it can be offered."""

from dataclasses import replace

from games.engine import Buy, Move, Reserve, ReserveDeck, Take, View
from games.engine.gems import GOLD, list_gems, pile

from .candidates import Candidate
from .named_cards import visible_cards
from .other_words import other_words
from .phrases import Tag
from .powers import earns_a_token, powers_of, with_extra_token
from .sentences import Sentence
from .tokenizer import Word


def corrected_moves(candidate: Candidate, sentence: Sentence, view: View) -> list[Move]:
    """Return the candidate's move as the sentence's other words may change it. The results need not be legal."""
    words = other_words(sentence, candidate)
    numbers = [word.value for word in words if word.tag is Tag.NUMBER]
    match next(iter(candidate.moves), None):
        case Buy(card) | Reserve(card) as move:
            verbs = [Buy if word.tag is Tag.BUY else Reserve for word in words if word.tag in (Tag.BUY, Tag.RESERVE)]
            if cards := [number for number in numbers if number != card and number in visible_cards(view)]:
                return [(verbs[0] if verbs else type(move))(each) for each in cards]
            return [verb(card) for verb in verbs if verb is not type(move)] or _other_tokens(move, words, view)
        case ReserveDeck(level) as move:
            levels = (word.value for word in words if word.tag in (Tag.NUMBER, Tag.ORDINAL))
            return [replace(move, level=each) for each in levels if each != level and 1 <= each <= 3]
        case Take() as move:
            return [*_other_tokens(move, words, view), *_corrected_takes(move, words)]
    return []


def _other_tokens(move: Move, words: list[Word], view: View) -> list[Move]:
    gems = [word.value for word in words if word.tag is Tag.GEM] if earns_a_token(move, powers_of(view)) else []
    return [with_extra_token(move, gem) for gem in gems]


def _corrected_takes(move: Take, words: list[Word]) -> list[Move]:
    if any(word.tag is Tag.KEEP for word in words):
        return []
    taken = list_gems(move.tokens)
    named = list(dict.fromkeys(word.value for word in words if word.tag is Tag.GEM and word.value != GOLD))
    if any(word.tag in (Tag.RETURN, Tag.BACK) for word in words):
        returned = len(list_gems(move.returned))
        return [replace(move, returned=pile([gem] * returned)) for gem in named if returned and not move.returned[gem]]
    new = [gem for gem in named if gem not in taken]
    if len(new) != 1:
        return [Take(pile(named))] if len(named) == 3 and new else []
    if len(set(taken)) == 1:
        return [replace(move, tokens=pile(new * len(taken)))]
    replaced = [gem for gem in named if gem in taken] or taken[::-1]
    return [replace(move, tokens=pile(new[0] if gem == old else gem for gem in taken)) for old in replaced]
