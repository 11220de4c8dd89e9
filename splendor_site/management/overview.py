"""Builds the text of `splendor help`, which lists the project's own commands without Django's many others."""

import textwrap

import django
from django.core.management import get_commands, load_command_class

_OWN_APPS = ("games", "splendor_site")


def format_overview() -> str:
    django.setup()
    own = {name: app for name, app in get_commands().items() if app in _OWN_APPS}
    width = max(map(len, own)) + 2
    lines = [_format_line(name, load_command_class(app, name).help, width) for name, app in sorted(own.items())]
    return "\n".join(
        [
            "Splendor by mail. Begin with `splendor serve`.\n",
            *lines,
            "\n`splendor help COMMAND` tells more; `splendor help --commands` adds Django's own.",
        ]
    )


def _format_line(name: str, description: str, width: int) -> str:
    first_sentence = description.partition(". ")[0].removesuffix(".")
    return textwrap.fill(first_sentence, 79, initial_indent=f"  {name:<{width}}", subsequent_indent=" " * (width + 2))
