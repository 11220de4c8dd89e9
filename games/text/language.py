"""Wraps gettext so that numbers get the active language's digits, and mixed text directions display correctly."""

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
    """Return a context manager that activates this language."""
    return translation.override(code)


def language() -> str:
    """Return the two-letter code of the active language, or "en" if it is not supported."""
    code = (translation.get_language() or "")[:2]
    return code if code in VOCABULARIES else "en"


def direction() -> str:
    """Return the active language's text direction, as a value of HTML's `dir` attribute."""
    return "rtl" if language() in settings.LANGUAGES_BIDI else "ltr"


def _(message: str, /, **values: object) -> str:
    """Translate the message and fill in its placeholders. The result is plain text, never HTML.

    For example: `_("{name} bought card {card}.", name=name, card=17)`.
    """
    return _fill_placeholders(translation.gettext(message), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Like `_`, but choose the plural form for `count`, and fill in `{count}`."""
    return _fill_placeholders(translation.ngettext(singular, plural, count), {"count": count, **values})


lazy = functional.lazy(_, str)  # for labels that are declared at import time, before a language is active


def digits(number: object) -> str:
    """Return the value as text in the active language's digits."""
    return str(number).translate(_digit_table(language()))


def separator() -> str:
    """Return the mark that separates two short phrases. It is translated, as in Persian a dot looks like a zero."""
    return _("·")


def bidi_isolate(text: str) -> str:
    """Wrap text of the opposite direction in Unicode isolates, so that it cannot reorder the line around it."""
    other_direction = _LEFT_TO_RIGHT if direction() == "rtl" else _RIGHT_TO_LEFT
    return f"{_ISOLATE}{text}{_END_ISOLATE}" if _ISOLATE not in text and other_direction.search(text) else text


def join_list(items: Iterable[object], either: bool = False) -> str:
    """Join the items as "a, b and c", or as "a, b or c" if `either` is set."""
    *others, last = [_format_value(item) for item in items] or [""]
    if not others:
        return last
    joined = _(", ").join(others)
    return _("{most} or {last}", most=joined, last=last) if either else _("{most} and {last}", most=joined, last=last)


@cache
def _digit_table(code: str) -> dict[int, int]:
    return str.maketrans("0123456789", VOCABULARIES[code].digits)


def _format_value(value: object) -> str:
    return digits(value) if isinstance(value, int) else bidi_isolate(str(value))


def _fill_placeholders(sentence: str, values: dict[str, object]) -> str:
    return sentence.format_map({name: _format_value(value) for name, value in values.items()}) if values else sentence
