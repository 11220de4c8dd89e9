"""A club's unfinished tournaments, as its pages list them."""

from typing import NamedTuple

from django.db.models import Count, Q

from games.models import Club, Entrant, Member, Tournament
from games.tournaments.entries import has_entered, taking_entries
from games.tournaments.loaded import title_of
from games.tournaments.wording import format_name


class ListedTournament(NamedTuple):
    tournament: Tournament
    title: str
    format: str
    players: int = 0
    is_asked: bool = False  # the viewer has yet to say whether they play
    plays: bool = False


def unfinished_tournaments(club: Club, viewer: Member | None) -> list[ListedTournament]:
    unfinished = club.tournaments.exclude(state=Tournament.State.FINISHED)
    own: dict[str, Entrant] = {}
    if viewer and viewer.active:
        own = {each.tournament_id: each for each in viewer.entrants.filter(tournament__in=unfinished).order_by("pk")}
    players = Count("entrants", filter=Q(entrants__state=Entrant.State.PLAYING))
    return [
        _listed(each)._replace(
            players=each.players,
            is_asked=each.pk in own and own[each.pk].state == Entrant.State.ASKED and not each.started_at,
            plays=has_entered(own.get(each.pk)),
        )
        for each in unfinished.annotate(players=players).order_by("-created_at")
    ]


def entered_by_joining(club: Club) -> list[ListedTournament]:
    return [_listed(each) for each in taking_entries(club)]


def _listed(tournament: Tournament) -> ListedTournament:
    return ListedTournament(tournament, title_of(tournament), format_name(tournament.format))
