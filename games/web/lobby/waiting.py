"""The page of a game that has not begun."""

from typing import Any
from zoneinfo import ZoneInfo

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.core import links, tokens
from games.core.loaded_game import LoadedGame
from games.core.tokens import Purpose
from games.lobby import game_summary, joining, open_game
from games.lobby.blocking import has_blocked
from games.lobby.expiry import expires_at
from games.lobby.guest_list import guest_list, host_name
from games.lobby.hosting import MIN_PLAYERS
from games.models import Game, Invitation, Seat
from games.models.players import MAX_NAME
from games.web.auth import PlayerRequest, SiteRequest, signed_in
from games.web.flash import flash_declined


def waiting_room(request: SiteRequest, loaded: LoadedGame, seat: Seat | None = None) -> HttpResponse:
    """For an open or cancelled game. `seat` is the one that a signed link has opened, if any."""
    if seat is None and request.player:
        seat = joining.seat_kept_for(loaded, request.player)
    seat = seat and loaded.seat(seat.pk)
    player = seat.player if seat else None
    page: dict[str, Any] = {
        "game": loaded.game,
        "seat": seat,
        "token": tokens.for_seat(seat, Purpose.INVITATION) if seat and player else "",
        "is_host": bool(seat and open_game.is_host(loaded, seat)),
        "blocked": bool(player and player.email and has_blocked(player.email)),
    }
    if loaded.game.status != Game.Status.OPEN:
        held = bool(player and not player.confirmed and Invitation.objects.filter(seat__player=player, held=True))
        return render(
            request, "lobby/cancelled.html", page | {"why": open_game.why_cancelled(loaded.game), "held": held}
        )
    reader = player or request.player
    page |= {
        "host": host_name(loaded),
        "guests": guest_list(loaded, seat),
        "free": open_game.free_seats(loaded),
        "can_start": len(open_game.accepted_seats(loaded)) >= MIN_PLAYERS,
        "terms": game_summary.summary_phrases(loaded.game),
        "small_print": game_summary.detail_sentences(loaded.game),
        "lapses_at": expires_at(loaded),
        "zone": reader.zone if reader else ZoneInfo("UTC"),
        "share_url": links.game(loaded.game.pk),
        "name": _name_to_offer(seat),
        "longest_name": MAX_NAME,
    }
    return render(request, "lobby/waiting.html", page)


@require_POST
@signed_in
def join(request: PlayerRequest, game_id: str) -> HttpResponse:
    try:
        with flash_declined(request):
            joining.join(game_id, request.player)
    except Game.DoesNotExist:
        raise Http404 from None
    return redirect("game", game_id)


def to_the_table(seat: Seat) -> HttpResponse:
    return redirect(links.seat(seat).removeprefix(links.site("")))


def _name_to_offer(seat: Seat | None) -> str | None:
    """None for anyone who is not asked for their name."""
    if seat is None or seat.player is None or seat.player.confirmed:
        return None
    signed = Invitation.objects.filter(seat=seat).values_list("name", flat=True).first()
    return signed or seat.player.name
