"""Middleware that makes a form which is sent twice act once, and gives both requests the first one's response.

On a double tap the browser drops the first response, with its cookies and flash message, and shows the second.
Django masks the CSRF token anew for every form that it renders, so an equal path and body mean the same form again.
Only a response to a request that changed the database is repeated. After a refusal or an error the view runs again.
"""

import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path

from games.accounts import submitted_forms
from games.accounts.submitted_forms import FormRecord
from games.core.transactions import DATABASE_OUTAGE

_TOKEN_FIELD = re.compile(rb"(?:^|&)csrfmiddlewaretoken=[a-zA-Z0-9]{64}(?:&|$)")
_PATHS_FOR_PROGRAMS = ("/api/", "/anymail/")
_WRITE_STATEMENT = re.compile(r"\s*(?:INSERT|UPDATE|DELETE)\b", re.IGNORECASE)
_POLL_SECONDS = 0.03

GetResponse = Callable[[HttpRequest], HttpResponse]


def answer_repeated_forms(get_response: GetResponse) -> GetResponse:
    """List this before the session, CSRF and message middleware, so that it sees the cookies that they set."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_form_of_ours(request):
            return get_response(request)
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or request.path  # a seat's link needs no cookie
        record = FormRecord(b"%s %s" % (request.get_full_path().encode(), request.body), browser)
        for _poll in range(int(submitted_forms.LEASE.total_seconds() / _POLL_SECONDS) + 2):
            try:
                is_first = record.claim()
                stored = None if is_first else record.response()
            except DATABASE_OUTAGE:  # the view may still work, as a download does on a full disk
                break
            if is_first:
                return _handle_first(request, record, get_response)
            if stored:
                return _repeat(request, stored) or get_response(request)
            time.sleep(_POLL_SECONDS)
        return get_response(request)

    return middleware


def _is_form_of_ours(request: HttpRequest) -> bool:
    return (
        request.method == "POST"
        and request.content_type == "application/x-www-form-urlencoded"
        and not request.path_info.startswith(_PATHS_FOR_PROGRAMS)
        and request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site")
        and _TOKEN_FIELD.search(request.body) is not None
        and bool(is_valid_path(request.path_info))
    )


class _WriteDetector:
    """A wrapper of database calls that notes whether any write has been committed."""

    has_written = False

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        result = execute(sql, *arguments)
        if _WRITE_STATEMENT.match(sql):
            transaction.on_commit(self._note)
        return result

    def _note(self) -> None:
        self.has_written = True


def _handle_first(request: HttpRequest, record: FormRecord, get_response: GetResponse) -> HttpResponse:
    detector = _WriteDetector()
    with connection.execute_wrapper(detector):
        response = get_response(request)  # Django has turned any exception into a response
    with suppress(*DATABASE_OUTAGE):  # the claim then ends with its lease
        if detector.has_written and response.status_code < 400 and not response.streaming:
            record.remember(_serialize(request, response))
        else:
            record.forget()
    return response


def _identifying_cookies(request: HttpRequest) -> dict[str, str]:
    return {name: request.COOKIES.get(name, "") for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)}


def _serialize(request: HttpRequest, response: HttpResponse) -> bytes:
    head = {
        "sent_with": _identifying_cookies(request),
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
    }
    return b"%s\n%s" % (json.dumps(head).encode(), response.content)


def _repeat(request: HttpRequest, stored: bytes) -> HttpResponse | None:
    """Return the stored response, or None if this is another browser, or its player has signed in or out since.

    The browser has the cookies that it sent the first time or, if that response got through, those that it set.
    """
    first_line, _, content = stored.partition(b"\n")
    head = json.loads(first_line)
    options = {"content": content, "status": head["status"], "headers": head["headers"]}
    location = head["headers"].get("Location")
    response = HttpResponseRedirect(location, **options) if location else HttpResponse(**options)
    for line in head["cookies"]:
        response.cookies.update(SimpleCookie(line))
    before = head["sent_with"]
    after = before | {name: cookie.value for name, cookie in response.cookies.items() if name in before}
    return response if _identifying_cookies(request) in (before, after) else None
