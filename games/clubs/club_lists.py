"""Lists a player's clubs, and a club's members and games, for the pages."""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Lower

from games.accounts import game_lists
from games.models import Club, Entrant, Member, Player, Seat, Tournament

from .member_states import State
from .ratings import club_games

GAMES_PER_PAGE = 10
ROWS_PER_PAGE = 100


def clubs_of(player: Player) -> list[Member]:
    """Return the player's memberships and unanswered invitations, those that wait for an answer first.

    Each has its club's `size`, and `waits_for_answer` if it or a tournament has yet to hear whether they take part.
    """
    rows = player.memberships.filter(state__in=[State.ACTIVE, State.INVITED]).select_related("club")
    size = Count("club__members", filter=Q(club__members__state=State.ACTIVE))
    asked = Entrant.objects.filter(
        member=OuterRef("pk"), state=Entrant.State.ASKED, tournament__state=Tournament.State.OPEN
    )
    waits = Exists(asked) | Q(state=State.INVITED)
    return list(rows.annotate(size=size, waits_for_answer=waits).order_by("-state", "-waits_for_answer", "-created_at"))


def members_in(club: Club, *states: State, find: str = "") -> QuerySet[Member]:
    """Return those who are or were members and still have an account: organisers first, then by name."""
    rows = club.members.filter(state__in=states, player__email__isnull=False, player__name__icontains=find)
    return rows.select_related("player").order_by("-organiser", Lower("player__name"), "pk")


def invitations_in(club: Club, *states: State, find: str = "") -> QuerySet[Member]:
    """Return the invitations that an organiser may see, by what was typed. Never show their players or their ids."""
    rows = club.members.filter(Q(name__icontains=find) | Q(address__icontains=find), state__in=states)
    return rows.exclude(name="", address="").order_by("-state", Lower("name"), "address", "invited_as")


def games_of(club: Club, number: int) -> game_lists.Page:
    """Return a page of the club's games: those under way first, then the last to end."""
    first_seats = Seat.objects.filter(game__in=club_games(club.pk), number=0)
    return game_lists.page_of(
        first_seats.order_by(F("game__ended_at").desc(nulls_first=True), "-pk"), number, GAMES_PER_PAGE
    )
