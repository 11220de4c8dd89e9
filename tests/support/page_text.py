"""Reads a page that the test client has fetched: its words, and its buttons."""

import re
from html import unescape

from .page_forms import forms_in


def words(response, start="<main", end="</main>"):
    """Return the text of the page from `start` to `end`, on one line."""
    part = re.search(f"{start}.*?{end}", response.text, re.DOTALL)[0]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", part)).split())


def button(response, **values):
    """Return the page's first form that sends these values, or None."""
    path, query = response.request["PATH_INFO"], response.request.get("QUERY_STRING")
    forms = forms_in(response.text, f"{path}?{query}" if query else path)
    return next((form for form in forms if values.items() <= form.fields.items()), None)


def press(client, response, typed=None, **values):
    """Fill in the form with these values, send it, and return the page that follows."""
    return button(response, **values).filled(**typed or {}).send(client, follow=True)
