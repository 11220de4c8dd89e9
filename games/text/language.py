"""Gettext, with numbers in the reader's digits and text of the other direction kept from scrambling a line."""

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import cache

from django.conf import settings
from django.utils import functional, translation

from games.engine.vocabulary import VOCABULARIES

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LEFT_TO_RIGHT = re.compile("[A-Za-z\u00c0-\u058f]")
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def use_language(code: str) -> AbstractContextManager[object]:
    """`with speaking(player.language): …`"""
    return translation.override(code)


def language() -> str:
    code = (translation.get_language() or "")[:2]
    return code if code in VOCABULARIES else "en"


def direction() -> str:
    return "rtl" if language() in settings.LANGUAGES_BIDI else "ltr"


def _(message: str, /, **facts: object) -> str:
    """`_("{name} bought card {card}.", name=name, card=17)`. The result is plain text, never HTML."""
    return _filled(translation.gettext(message), facts)


def ngettext(singular: str, plural: str, count: int, /, **facts: object) -> str:
    """Like `_`, with `{count}` filled in."""
    return _filled(translation.ngettext(singular, plural, count), {"count": count, **facts})


lazy = functional.lazy(_, str)  # for labels that are declared before any reader is known


def digits(number: object) -> str:
    return str(number).translate(_digit_table(language()))


def separator() -> str:
    """Between two short phrases. In Persian a raised dot would read as a zero."""
    return _("·")


def bidi_isolate(text: str) -> str:
    foreign = _LEFT_TO_RIGHT if direction() == "rtl" else _RIGHT_TO_LEFT
    return f"{_ISOLATE}{text}{_END_ISOLATE}" if _ISOLATE not in text and foreign.search(text) else text


def join_list(items: Iterable[object], either: bool = False) -> str:
    """ "a, b and c", or "a, b or c"."""
    *others, last = [_fact(item) for item in items] or [""]
    if not others:
        return last
    most = _(", ").join(others)
    return _("{most} or {last}", most=most, last=last) if either else _("{most} and {last}", most=most, last=last)


@cache
def _digit_table(code: str) -> dict[int, int]:
    return str.maketrans("0123456789", VOCABULARIES[code].digits)


def _fact(fact: object) -> str:
    return digits(fact) if isinstance(fact, int) else bidi_isolate(str(fact))


def _filled(sentence: str, facts: dict[str, object]) -> str:
    return sentence.format_map({name: _fact(fact) for name, fact in facts.items()}) if facts else sentence
