"""Reads the page number of a paginated list from the query string."""

from django.http import HttpRequest

_MAX_PAGES = 100_000


def page_number(request: HttpRequest, name: str = "page") -> int:
    """Return `?page=`, or the parameter `name`, as a number from 1. A missing or invalid value gives 1."""
    text = request.GET.get(name, "")
    return min(max(int(text), 1), _MAX_PAGES) if text.isdecimal() and len(text) < 10 else 1
