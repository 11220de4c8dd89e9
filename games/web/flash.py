"""Saying on the next page how a form fared."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from games.core.declined import Declined


@contextmanager
def flash_declined(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Declined as declined:
        messages.error(request, declined.message)
