"""Views for the pages on which an organiser invites people, and looks after the club and its members."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.clubs import club_lists, invitations, organising
from games.clubs.expiry import TIME_TO_ANSWER
from games.clubs.member_states import State, has_other_organiser
from games.clubs.members import member_name
from games.core import links
from games.core.declined import Declined
from games.core.player_identity import clean_line
from games.models import Member
from games.models.games import MAX_TITLE_LENGTH
from games.text import _, language
from games.web.auth import PlayerRequest, client_address
from games.web.confirmation import ask_first, is_sure
from games.web.flash import flash_declined

from .access import require_organiser_of_club
from .long_lists import page_in
from .roster_form import RosterForm
from .tournament_list import entered_by_joining

_MAX_SEARCH_LENGTH = 254  # an address


@require_http_methods(["GET", "HEAD", "POST"])
@require_organiser_of_club
def invite(request: PlayerRequest, organiser: Member) -> HttpResponse:
    club = organiser.club
    form = RosterForm.for_request(request, club)
    if form.is_confirmed():
        try:
            client = client_address(request)
            receipt = invitations.invite(organiser, form.people, form.rivals, client=client, language=language())
        except Declined as declined:
            form.add_error(None, declined.message)
        else:
            messages.success(request, receipt)
            return redirect("club", club.pk)
    entered_in = entered_by_joining(club)
    context = {"club": club, "form": form, "join_url": links.join_club(club), "entered_in": entered_in}
    return render(request, "clubs/invite.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@require_organiser_of_club
def organise(request: PlayerRequest, organiser: Member) -> HttpResponse:
    """A button's value is its action and, after a space, whom it concerns."""
    club = organiser.club
    if request.method == "POST":
        action, _space, subject = request.POST.get("do", "").partition(" ")
        with flash_declined(request):
            if not is_sure(request) and (question := _question(organiser, action, subject)):
                return ask_first(request, *question, back=request.get_full_path())
            messages.success(request, _apply(organiser, action, subject, request.POST.get("name", "")))
        organiser.refresh_from_db(fields=["organiser"])
        return redirect(request.get_full_path()) if organiser.organiser else redirect("club", club.pk)
    find = clean_line(request.GET.get("find", "")[:_MAX_SEARCH_LENGTH])
    lists = {
        "members": page_in(request, club_lists.members_in(club, State.ACTIVE, find=find)),
        "former": page_in(request, club_lists.members_in(club, State.LEFT, State.REMOVED, find=find)),
        "invited": page_in(request, club_lists.invitations_in(club, State.INVITED, State.DECLINED, find=find)),
    }
    longest = max(lists.values(), key=lambda page: page.paginator.count)
    context = {
        # One pager turns all three lists, so a short one shows only on the pages that it reaches.
        **{name: page if page.number == longest.number else [] for name, page in lists.items()},
        "page": longest,
        "find": find,
        "max_search_length": _MAX_SEARCH_LENGTH,
        "club": club,
        "organiser": organiser,
        "join_url": links.join_club(club),
        "can_step_down": has_other_organiser(organiser),
        "days_to_answer": TIME_TO_ANSWER.days,
        "max_name_length": MAX_TITLE_LENGTH,
    }
    return render(request, "clubs/organise.html", context)


def _apply(organiser: Member, action: str, subject: str, name: str) -> str:
    match action:
        case "rename":
            return organising.rename(organiser, name)
        case "renew":
            return organising.renew_link(organiser)
        case "withdraw":
            return organising.withdraw_invitation(organiser, subject)
        case "remove":
            return organising.remove(organiser, _number(subject))
        case "readmit":
            return organising.readmit(organiser, _number(subject))
        case "promote" | "demote":
            return organising.set_organiser(organiser, _number(subject), organises=action == "promote")
    raise Declined(_("That form was not understood, so nothing has changed."))


def _question(organiser: Member, action: str, subject: str) -> tuple[str, list[str], str] | None:
    """Return the heading, consequences and button with which to ask first, if the action needs that."""
    if action == "renew":
        consequence = _("The link that you have shared stops working. Members and invitations stay.")
        return _("Replace the club's link?"), [consequence], _("Replace the link")
    if action == "withdraw":
        invited = organising.find_invitation(organiser.club_id, subject)
        if invited is None or invited.state != State.INVITED:
            return None
        heading = _("Withdraw the invitation to {guest}", guest=invited.address or invited.name)
        return heading, [_("It can no longer be accepted. They are not told.")], _("Withdraw")
    if action not in ("remove", "promote", "demote"):
        return None
    member = organising.find_member(organiser.club_id, _number(subject))
    name = member_name(member)
    if action == "remove":
        forfeits = _("They leave all its tournaments, and forfeit their unfinished games in them. Their results stay.")
        kept_out = _("No link lets them back in, unless an organiser allows it.")
        heading = _("Remove {name} from the club?", name=name)
        return heading, [forfeits, kept_out] if member.active else [kept_out], _("Remove")
    if action == "promote":
        powers = _("They can then do all that you can: see invited addresses, correct results, and remove anyone.")
        return _("Make {name} an organiser?", name=name), [powers], _("Make organiser")
    if member.pk == organiser.pk:
        consequence = _("You stay a member. Only another organiser can make you one again.")
        return _("Step down as organiser?"), [consequence], _("Step down")
    return None


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 19 else 0
