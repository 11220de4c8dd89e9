"""Wraps gettext so that numbers get the active language's digits, and mixed text directions display correctly."""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache

from django.conf import settings
from django.utils import functional, translation

from games.engine.vocabulary import VOCABULARIES

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LEFT_TO_RIGHT = re.compile("[A-Za-z\u00c0-\u058f]")
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_pinned: ContextVar[str] = ContextVar("pinned_language", default="")


@contextmanager
def use_language(code: str) -> Iterator[None]:
    """Activate this language for a block."""
    with translation.override(code), _pin(""):
        yield


def pin_language() -> AbstractContextManager[None]:
    """Return a context manager in which only `use_language` can change the language.

    Asking Django for the active language is slow, and a mail would ask over a hundred times.
    """
    return _pin(language())


@contextmanager
def _pin(code: str) -> Iterator[None]:
    token = _pinned.set(code)
    try:
        yield
    finally:
        _pinned.reset(token)


def language() -> str:
    """Return the two-letter code of the active language, or "en" if it is not supported."""
    if pinned := _pinned.get():
        return pinned
    code = (translation.get_language() or "")[:2]
    return code if code in VOCABULARIES else "en"


def direction() -> str:
    """Return the active language's text direction, as a value of HTML's `dir` attribute."""
    return _direction_of(language())


def _(message: str, /, **values: object) -> str:
    """Translate the message and fill in its placeholders. The result is plain text, never HTML.

    For example: `_("{name} bought card {card}.", name=name, card=17)`.
    """
    code = language()
    return _fill_placeholders(_translate(message, code), values, code)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Like `_`, but choose the plural form for `count`, and fill in `{count}`."""
    code = language()
    return _fill_placeholders(_translate_plural(singular, plural, count, code), {"count": count, **values}, code)


lazy = functional.lazy(_, str)  # for labels that are declared at import time, before a language is active


def digits(number: object) -> str:
    """Return the value as text in the active language's digits."""
    return str(number).translate(_digit_table(language()))


def separator() -> str:
    """Return the mark that separates two short phrases. It is translated, as in Persian a dot looks like a zero."""
    return _("·")


def bidi_isolate(text: str) -> str:
    """Wrap text of the opposite direction in Unicode isolates, so that it cannot reorder the line around it."""
    return _isolate(text, language())


def join_list(items: Iterable[object], either: bool = False) -> str:
    """Join the items as "a, b and c", or as "a, b or c" if `either` is set."""
    code = language()
    *others, last = [_format_value(item, code) for item in items] or [""]
    if not others:
        return last
    joined = _(", ").join(others)
    return _("{most} or {last}", most=joined, last=last) if either else _("{most} and {last}", most=joined, last=last)


@cache
def _digit_table(code: str) -> dict[int, int]:
    return str.maketrans("0123456789", VOCABULARIES[code].digits)


@cache
def _direction_of(code: str) -> str:
    return "rtl" if code in settings.LANGUAGES_BIDI else "ltr"


# In these two, `code` is the active language. It is only there to be part of the cache key.
@lru_cache(maxsize=4096)
def _translate(message: str, code: str) -> str:
    return translation.gettext(message)


@lru_cache(maxsize=4096)
def _translate_plural(singular: str, plural: str, count: int, code: str) -> str:
    return translation.ngettext(singular, plural, count)


def _isolate(text: str, code: str) -> str:
    if _direction_of(code) == "rtl":
        is_opposite = _LEFT_TO_RIGHT.search(text) is not None
    else:
        is_opposite = not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None
    return f"{_ISOLATE}{text}{_END_ISOLATE}" if is_opposite and _ISOLATE not in text else text


def _format_value(value: object, code: str) -> str:
    return str(value).translate(_digit_table(code)) if isinstance(value, int) else _isolate(str(value), code)


def _fill_placeholders(sentence: str, values: dict[str, object], code: str) -> str:
    if not values:
        return sentence
    return sentence.format_map({name: _format_value(value, code) for name, value in values.items()})
