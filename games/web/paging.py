from django.http import HttpRequest

_MAX_PAGES = 100_000


def page_number(request: HttpRequest) -> int:
    """From 1; anything else counts as the first."""
    asked = request.GET.get("page", "")
    return min(max(int(asked), 1), _MAX_PAGES) if asked.isdecimal() and len(asked) < 10 else 1
