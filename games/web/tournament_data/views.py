"""Serves a tournament's standings and results to anyone who has its URL."""

import hashlib
import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from django.core.serializers.json import DjangoJSONEncoder
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.models import Tournament
from games.text import language
from games.tournaments.loaded import LoadedTournament, load_tournament

from . import spreadsheets
from .fields import public_fields

_Writer = Callable[[dict[str, Any]], bytes]


class _File(NamedTuple):
    names: dict[int, str]  # those that it was written with
    content: bytes
    etag: str


@require_safe
def standings_json(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _serve(request, load_or_404(tournament_id), _to_json, "application/json")


@require_safe
def standings_csv(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _download(request, load_or_404(tournament_id), spreadsheets.standings_csv, "standings")


@require_safe
def results_csv(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _download(request, load_or_404(tournament_id), spreadsheets.results_csv, "results")


def load_or_404(tournament_id: str) -> LoadedTournament:
    try:
        return load_tournament(tournament_id)
    except Tournament.DoesNotExist:
        raise Http404 from None


def _to_json(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, cls=DjangoJSONEncoder, ensure_ascii=False).encode()


def _download(request: HttpRequest, loaded: LoadedTournament, write: _Writer, contents: str) -> HttpResponse:
    response = _serve(request, loaded, write, "text/csv; charset=utf-8")
    file_name = "-".join([*re.findall(r"[\w\u200c]+", loaded.title), contents])
    response["Content-Disposition"] = content_disposition_header(True, f"{file_name}.csv") or ""
    return response


def _serve(request: HttpRequest, loaded: LoadedTournament, write: _Writer, content_type: str) -> HttpResponse:
    file = _cached_file(loaded, write)
    response = HttpResponse(file.content, content_type, headers={"ETag": file.etag})
    return get_conditional_response(request, file.etag, response=response) or response


def _cached_file(loaded: LoadedTournament, write: _Writer) -> _File:
    """Write a file once for each revision, and again if a player has been renamed or erased, which is no revision."""
    key = (write, language())
    file: _File | None = loaded.rows.derived.get(key)
    if file is None or file.names != loaded.names:
        content = write(public_fields(loaded))
        file = loaded.rows.derived[key] = _File(loaded.names, content, f'"{hashlib.sha256(content).hexdigest()[:32]}"')
    return file
