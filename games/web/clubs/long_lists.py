"""Views for all of a club's members and all of its ratings, a page at a time."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.clubs import club_lists
from games.clubs.member_states import State
from games.clubs.ratings import rating_table
from games.models import Club
from games.web.auth import SiteRequest
from games.web.pagination import page_number


@require_safe
def members(request: SiteRequest, club_id: str) -> HttpResponse:
    club = get_object_or_404(Club, pk=club_id)
    page = page_in(request, club_lists.members_in(club, State.ACTIVE))
    return render(request, "clubs/members.html", {"club": club, "page": page})


@require_safe
def ratings(request: SiteRequest, club_id: str) -> HttpResponse:
    club = get_object_or_404(Club, pk=club_id)
    return render(request, "clubs/ratings.html", {"club": club, "page": page_in(request, rating_table(club))})


def page_in(request: HttpRequest, rows: Sequence[Any] | QuerySet[Any]) -> "Page[Any]":
    """Return the page of these rows that the request asks for, or the last one."""
    return Paginator(rows, club_lists.ROWS_PER_PAGE).get_page(page_number(request))
