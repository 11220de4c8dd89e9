"""The service's address, and where mail goes out."""

import re

import environ
from django.core.exceptions import ImproperlyConfigured

from splendor_site import environment

# 64 octets, less the "+" and the longest token
_ADDRESS = re.compile(r"[a-z0-9._-]{1,24}@[a-z0-9.-]+")

SERVICE_ADDRESS = environment.text("SPLENDOR_ADDRESS", "play@splendor.localhost").lower()
if not _ADDRESS.fullmatch(SERVICE_ADDRESS):
    raise ImproperlyConfigured(
        "SPLENDOR_ADDRESS must look like play@example.org, with no + and at most 24 characters before the @"
    )

EMAIL_URL = environment.text("EMAIL_URL")
EMAIL_TIMEOUT = 30
if EMAIL_URL:
    vars().update(environ.Env.email_url_config(EMAIL_URL))

LOCAL_MAILBOX = False  # `serve` turns it on, where that is safe
KEEP_MAIL_DAYS = environment.number("SPLENDOR_KEEP_MAIL_DAYS", 30)

TLS_CERTIFICATE = environment.text("SPLENDOR_TLS_CERTIFICATE")
TLS_KEY = environment.text("SPLENDOR_TLS_KEY")
IMAP = None
