"""Finds the people whom a player has played, so that they can be invited by name. Never show their addresses."""

from collections.abc import Sequence

from django.db.models import Max, QuerySet

from games.core.declined import Declined
from games.models import Player, Seat
from games.text import _

MAX_RIVALS_OFFERED = 20


def past_rivals(player: Player, limit: int = MAX_RIVALS_OFFERED) -> list[Player]:
    """Return those who have sat in a started game with this player and can be mailed, the latest first."""
    latest = _rivals_seats(player).values("player").annotate(met=Max("game__started_at")).order_by("-met", "player")
    ids = list(latest.values_list("player", flat=True)[:limit])
    found = Player.objects.in_bulk(ids)
    return [found[pk] for pk in ids]


def rivals_by_handle(player: Player, handles: Sequence[str]) -> list[Player]:
    """Return the past rivals with these handles, each once. Raises Declined if a handle is anyone else's."""
    usable = [handle for handle in handles if handle.isascii() and handle.isprintable()]
    seats = _rivals_seats(player).filter(player__handle__in=usable)
    found = {rival.handle: rival for rival in Player.objects.filter(pk__in=seats.values("player"))}
    if found.keys() != set(handles):
        raise Declined(_("Choose a past rival from the list, or invite them by address."), code="bad_rival")
    return [found[handle] for handle in dict.fromkeys(handles)]


def _rivals_seats(player: Player) -> QuerySet[Seat]:
    """Leave out a seat with a name of its own, from an imported record: the rivals never saw its player's name."""
    games = player.seats.filter(game__started_at__isnull=False).values("game_id")
    return Seat.objects.filter(game__in=games, name="", player__email__isnull=False).exclude(player=player)
