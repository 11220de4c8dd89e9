"""Asks before an action that cannot be undone, on a page that needs no scripts."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

_NOT_REPEATED = ("csrfmiddlewaretoken", "restored", "sure")


def is_sure(request: HttpRequest) -> bool:
    return bool(request.POST.get("sure"))


def ask_first(
    request: HttpRequest, heading: str, consequences: Sequence[str], button: str, *, back: str = ""
) -> HttpResponse:
    """Render a page that lists the consequences of this POST. Its button sends the POST again, with `sure`.

    `back` is where a no leads: by default, the page that was posted to.
    """
    fields = [(name, value) for name, values in request.POST.lists() if name not in _NOT_REPEATED for value in values]
    context = {"heading": heading, "consequences": consequences, "button": button, "fields": fields}
    return render(request, "confirmation.html", context | {"back": back or request.path})
