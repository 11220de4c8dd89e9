"""Signs a player in without the sign-in mail, for tests that are about something else."""

from importlib import import_module

from django.conf import settings
from django.http import HttpRequest
from django.test import Client

from games.web.auth import sign_in


def session_cookie(player):
    """Create a session in which `player` is signed in, and return its cookie's value."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore()
    sign_in(request, player)
    request.session.save()
    return request.session.session_key


def client_of(player, **options):
    """Return a test client in which `player` is signed in."""
    client = Client(**options)
    client.cookies[settings.SESSION_COOKIE_NAME] = session_cookie(player)
    return client
