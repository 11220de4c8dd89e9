"""Shows why an action was declined, as a flash message on the next page."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from games.core.declined import Declined


@contextmanager
def flash_declined(request: HttpRequest) -> Iterator[None]:
    """Catch `Declined` in the block and queue its message as an error for the next page."""
    try:
        yield
    except Declined as declined:
        messages.error(request, declined.message)
