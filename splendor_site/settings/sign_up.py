"""Settings for who may sign up, for sessions, and for the proxies that pass on a visitor's IP address."""

import re

from django.core.exceptions import ImproperlyConfigured

from splendor_site import environment


def _parse_domain(text: str) -> str:
    try:
        domain = text.removeprefix("@").lower().encode("idna").decode()
    except UnicodeError:
        domain = ""
    if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", domain):
        raise ImproperlyConfigured(f"SPLENDOR_SIGN_UP_DOMAINS must list domains such as example.org, not {text!r}")
    return domain


SIGN_UP = environment.flag("SPLENDOR_SIGN_UP", True)
SIGN_UP_DOMAINS = [_parse_domain(name) for name in environment.names("SPLENDOR_SIGN_UP_DOMAINS")]
PROXIES = environment.number("SPLENDOR_PROXIES", 0)

SESSION_ENGINE = "games.accounts.sessions"
