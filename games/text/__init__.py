"""The sentences that mail and pages share. All of them come out in the language that is active."""

from .commands import command_word, move_command
from .gems import gem_name, tokens_in_words
from .language import _, digits, direction, dot, isolated, join_list, language, lazy, ngettext, use_language
from .times import day, duration, format_datetime

FOR_TEMPLATES = {
    function.__name__: function
    for function in (
        *(_, ngettext, digits, direction, dot, isolated, language, join_list),
        *(move_command, command_word, gem_name, tokens_in_words, day, duration, format_datetime),
    )
}

__all__ = [
    "FOR_TEMPLATES",
    "_",
    "command_word",
    "day",
    "digits",
    "direction",
    "dot",
    "duration",
    "format_datetime",
    "gem_name",
    "isolated",
    "join_list",
    "language",
    "lazy",
    "move_command",
    "ngettext",
    "tokens_in_words",
    "use_language",
]  # fmt: skip
