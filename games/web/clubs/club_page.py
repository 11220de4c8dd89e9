"""Views for a club's page, opened by its URL or by a member's link, and for what a member does on it."""

from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from games.clubs import club_lists, joining
from games.clubs.expiry import TIME_TO_ANSWER
from games.clubs.member_states import State, has_other_organiser, successor
from games.clubs.members import member_name, membership
from games.clubs.ratings import ClubRating, rating_table
from games.core import links
from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.lobby.blocking import block, has_blocked, unblock
from games.models import Club, Member, Player
from games.models.players import MAX_NAME_LENGTH
from games.text import _
from games.tournaments.standings import past_winners
from games.web.auth import SiteRequest
from games.web.confirmation import ask_first, is_sure
from games.web.flash import flash_declined
from games.web.pagination import page_number

from .access import is_own_link, member_token, require_member_link
from .tournament_list import entered_by_joining, unfinished_tournaments

SHOWN_MEMBERS = 30
_SHOWN_RATINGS = 10


@require_http_methods(["GET", "HEAD", "POST"])
def club(request: SiteRequest, club_id: str) -> HttpResponse:
    found, member = get_object_or_404(Club, pk=club_id), membership(club_id, request.player)
    if request.method != "POST":
        return _render(request, found, member, token="")
    if member is None:
        messages.error(request, _("You are not a member of this club."))
        return redirect("club", club_id)
    return _act(request, member)


@require_http_methods(["GET", "HEAD", "POST"])
@require_member_link
def club_by_link(request: SiteRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        return _act(request, member)
    if is_own_link(request, member):
        return redirect("club", member.club_id)
    return _render(request, member.club, member, token=member_token(member))


def _act(request: SiteRequest, member: Member) -> HttpResponse:
    action = request.POST.get("do", "")
    if action == "leave" and member.active and not is_sure(request):
        heading = _("Leave {club}?", club=member.club.name)
        return ask_first(request, heading, _consequences_of_leaving(member), _("Leave the club"))
    with flash_declined(request):
        messages.success(request, _apply(action, member, request.POST.get("name", "")))
    return redirect(request.path)


def _apply(action: str, member: Member, name: str) -> str:
    assert member.player is not None
    match action:
        case "accept":
            return joining.accept(member, name)
        case "decline":
            return joining.decline(member)
        case "leave":
            return joining.leave(member)
        case "block":
            return block(member.player)
        case "unblock":
            return unblock(member.player)
    raise Declined(_("That form was not understood, so nothing has changed."))


def _consequences_of_leaving(member: Member) -> list[str]:
    sentences = [_("You leave all its tournaments, and forfeit your unfinished games in them. Your results stay.")]
    if member.organiser and not has_other_organiser(member):
        if heir := successor(member):
            name = member_name(heir)
            sentences.append(_("You are its only organiser, so {name}, a member longest, takes over.", name=name))
        else:
            sentences.append(_("You are its only member, so its invitations are withdrawn."))
    return sentences


def _render(request: SiteRequest, club: Club, member: Member | None, token: str) -> HttpResponse:
    viewer = member.player if member else request.player
    is_member = member is not None and member.active
    members, ratings = club_lists.members_in(club, State.ACTIVE), rating_table(club)
    context = {
        "club": club,
        "member": member,
        "viewer": viewer,
        "token": token,
        "zone": viewer.zone if viewer else ZoneInfo("UTC"),
        "is_member": is_member,
        "blocked": member and viewer and has_blocked(viewer.email or ""),
        "join_url": links.join_club(club) if is_member else "",
        "tournaments": unfinished_tournaments(club, member),
        "games": club_lists.games_of(club, page_number(request)),
        "winners_of": _winners_of,
        "ratings": _best_and_own(ratings, viewer),
        "rated_count": len(ratings),
        "winners": past_winners(club),
        "invited_count": club_lists.invitations_in(club, State.INVITED).count() if member and member.organiser else 0,
        "members": members[:SHOWN_MEMBERS],
        "member_count": members.count(),
    }
    return render(
        request, "clubs/club.html", context | (_outsiders_context(member) if member and not is_member else {})
    )


def _winners_of(loaded: LoadedGame) -> list[str]:
    return [name for seat, name in zip(loaded.seats, loaded.names, strict=True) if seat.place == 1]


def _best_and_own(ratings: list[ClubRating], viewer: Player | None) -> list[ClubRating]:
    return [
        row for index, row in enumerate(ratings) if index < _SHOWN_RATINGS or (viewer and row.player_id == viewer.pk)
    ]


def _outsiders_context(member: Member) -> dict[str, Any]:
    """Return what the page needs for someone who is invited, or once was."""
    player = member.player
    assert player is not None
    return {
        "inviter": member_name(member.invited_by) if member.invited_by else "",
        "entered_in": entered_by_joining(member.club),
        "lapses_at": member.created_at + TIME_TO_ANSWER,
        "name": None if player.confirmed else member.name or player.name,
        "max_name_length": MAX_NAME_LENGTH,
        "refusal": {State.LAPSED: joining.lapsed_message(), State.REMOVED: joining.removed_message()}.get(
            State(member.state), ""
        ),
    }
