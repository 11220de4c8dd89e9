"""The sentences that mail and pages share. All of them come out in the language that is active."""

from .commands import command, words
from .gems import gem_name, tokens_in_words
from .language import _, digits, direction, dot, isolated, language, lazy, listed, ngettext, speaking
from .times import day, duration, moment

FOR_TEMPLATES = {
    function.__name__: function
    for function in (
        *(_, ngettext, digits, direction, dot, isolated, language, listed),
        *(command, words, gem_name, tokens_in_words, day, duration, moment),
    )
}

__all__ = [
    "FOR_TEMPLATES", "_", "command", "day", "digits", "direction", "dot", "duration", "gem_name", "isolated",
    "language", "lazy", "listed", "moment", "ngettext", "speaking", "tokens_in_words", "words",
]  # fmt: skip
