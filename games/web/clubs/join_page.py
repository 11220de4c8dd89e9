"""The view for the link by which anyone who is signed in joins a club."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.clubs import club_lists, joining
from games.clubs.member_states import State
from games.clubs.members import membership
from games.text import _
from games.web.auth import SiteRequest
from games.web.errors import error_page
from games.web.flash import flash_declined

from .club_page import SHOWN_MEMBERS
from .tournament_list import entered_by_joining


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: SiteRequest, code: str) -> HttpResponse:
    club = joining.club_with_code(code)
    if club is None:
        return error_page(request, 404, _("This link does not work"), joining.old_link_message())
    member = membership(club.pk, request.player)
    if member and member.state in (State.ACTIVE, State.REMOVED):
        return redirect("club", club.pk)
    if request.method == "POST" and request.player:
        with flash_declined(request):
            joining.join_by_link(code, request.player)
            messages.success(request, joining.joined_message(club))
            return redirect("club", club.pk)
        return redirect(request.path)
    members = club_lists.members_in(club, State.ACTIVE)
    context = {
        "club": club,
        "members": members[:SHOWN_MEMBERS],
        "member_count": members.count(),
        "entered_in": entered_by_joining(club),
    }
    return render(request, "clubs/join.html", context)
