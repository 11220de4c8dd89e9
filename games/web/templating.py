"""What every page template can use."""

from typing import Any

from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined

from games import wording


def environment(**options: Any) -> Environment:
    pages = Environment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    pages.globals.update(wording.FOR_TEMPLATES, static=static, url=_url, get_messages=get_messages)
    return pages


def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)
