"""A visitor's request for one of a tournament's pages, and the lists that it cuts into pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.http import Http404
from django.urls import reverse

from games.models import Entrant, Member, Tournament
from games.tournaments.loaded import LoadedTournament, load_tournament
from games.web.auth import SiteRequest
from games.web.pagination import page_number

T = TypeVar("T")
_PARAMETERS = ("page", "round", "games", "log")  # each list of a page keeps its place while another is turned


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    parameter: str
    number: int
    last: int


@dataclass(frozen=True)
class Visit:
    request: SiteRequest
    loaded: LoadedTournament
    member: Member | None  # in any state
    token: str = ""  # of the member's link, if that opened the page

    @property
    def tournament(self) -> Tournament:
        return self.loaded.tournament

    @property
    def is_member(self) -> bool:
        return self.member is not None and self.member.active

    @cached_property
    def entrant(self) -> Entrant | None:
        return self.loaded.entrant_of(self.member.pk) if self.member else None

    @property
    def own_id(self) -> int | None:
        return self.entrant.pk if self.entrant else None

    @cached_property
    def zone(self) -> ZoneInfo:
        player = self.member.player if self.member else self.request.player
        return player.zone if player else ZoneInfo("UTC")

    @property
    def next_season(self) -> Tournament | None:
        return Tournament.objects.filter(previous=self.tournament).first()

    @property
    def club_path(self) -> str:
        return reverse("member", args=[self.token]) if self.token else reverse("club", args=[self.tournament.club_id])

    def path_of(self, tournament_id: str) -> str:
        if self.token:
            return reverse("member-tournament", args=[self.token, tournament_id])
        return reverse("tournament", args=[tournament_id])

    def link(self, fragment: str, **changed: int) -> str:
        """Return the address of this page with some of its lists turned to another page."""
        kept = {name: page_number(self.request, name) for name in _PARAMETERS if name in self.request.GET}
        return f"?{urlencode(kept | changed)}#{fragment}"

    def page_of(self, items: Sequence[T], size: int, parameter: str) -> Page[T]:
        """Return the page that the address asks for, or the last one if it asks for more."""
        last = max(1, -(-len(items) // size))
        number = min(page_number(self.request, parameter), last)
        return Page(items[(number - 1) * size : number * size], parameter, number, last)


def load_or_404(tournament_id: str) -> LoadedTournament:
    try:
        return load_tournament(tournament_id)
    except Tournament.DoesNotExist:
        raise Http404 from None


def posted_id(text: str) -> int:
    """Return the id that a form or an address names, or 0, which no row has."""
    return int(text) if text.isdecimal() and len(text) < 10 else 0
