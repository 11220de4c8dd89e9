"""What every page template can use."""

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


def environment(**options: Any) -> Environment:
    pages = Environment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    pages.globals.update(
        text.FOR_TEMPLATES,
        static=_static,
        url=_url,
        has_mailbox=lambda: settings.LOCAL_MAILBOX,
        get_messages=get_messages,
        languages=settings.LANGUAGES,
    )
    return pages


@cache
def _static(name: str) -> str:
    """The address changes with the file, so that a browser may keep it for good."""
    found = finders.find(name)
    if not found:
        raise FileNotFoundError(f"no static file is named {name}")
    return f"{static(name)}?v={hashlib.sha256(Path(found).read_bytes()).hexdigest()[:10]}"


def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)
