"""The link in an invitation. It opens one seat's side of the waiting room, and only a POST changes anything."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods

from games import tokens
from games.declined import Declined
from games.lobby import hosting, seating
from games.lobby.blocking import block, has_blocked, unblock
from games.models import Seat
from games.tables import table_of
from games.tokens import Purpose
from games.web.telling import or_why_not
from games.web.visitors import PlayerVisit, Visit, client_address, signed_in
from games.wording import _

from .forms import addresses_in
from .waiting import to_the_table, waiting_room


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: Visit, token: str) -> HttpResponse:
    seat = tokens.seat_of(token, Purpose.INVITATION)
    if seat is None or seat.player is None:
        return render(request, "lobby/dead_link.html", status=404)
    if request.player is None and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(seat.player.language)
    if request.method == "POST":
        with or_why_not(request):
            if receipt := _act(request, seat):
                messages.success(request, receipt)
        return redirect("invitation", token)
    table = table_of(seat.game_id)
    if seat not in table.seats:  # it was set aside this very moment
        return redirect("invitation", token)
    return to_the_table(seat) if table.game.started_at else waiting_room(request, table, seat)


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def blocking(request: PlayerVisit) -> HttpResponse:
    if request.method == "POST":
        messages.success(request, (block if request.POST.get("do") == "block" else unblock)(request.player))
        return redirect("invitations")
    return render(request, "lobby/blocking.html", {"blocked": has_blocked(request.player.email or "")})


def _act(request: Visit, seat: Seat) -> str:
    assert seat.player is not None
    form, client = request.POST, client_address(request)
    match form.get("do", "accept"):
        case "accept":
            return seating.accept(seat, name=form.get("name", ""), client=client)
        case "decline":
            seating.decline(seat)
        case "block":
            block(seat.player)
        case "unblock":
            return unblock(seat.player)
        case "release":
            seating.confirm_address(seat.player)
            return _("Your other invitations are on their way.")
        case "start":
            hosting.start_now(seat)
        case "cancel":
            hosting.cancel(seat)
        case "invite":
            typed = form.get("address", "")[:1000]
            found = addresses_in(typed)
            return hosting.invite(seat, found[0] if len(found) == 1 else typed, client=client)
        case "withdraw":
            number = form.get("seat", "")
            return hosting.withdraw(seat, int(number) if number.isdecimal() and len(number) < 19 else 0)
        case _:
            raise Declined(_("That form was not understood, so nothing has changed."))
    return ""
