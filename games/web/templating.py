"""The Jinja environment for web pages, with the globals that every template can use."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined

from games import text
from games.text.modules import words_for

from .visitor_language import path_without_language


def environment(**options: Any) -> Environment:
    env = Environment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(
        text.TEMPLATE_GLOBALS,
        static=static_url,
        url=_url,
        words_for=words_for,
        has_mailbox=lambda: settings.LOCAL_MAILBOX,
        get_messages=get_messages,
        path_without_language=path_without_language,
        languages=settings.LANGUAGES,
    )
    return env


@cache
def static_url(name: str) -> str:
    """Return a static file's URL with a hash of its content, so that browsers can cache it indefinitely."""
    path = finders.find(name)
    if not path:
        raise FileNotFoundError(f"no static file is named {name}")
    return f"{static(name)}?v={hashlib.sha256(Path(path).read_bytes()).hexdigest()[:10]}"


def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)
