"""The addresses that we print. Once mailed, each must keep working."""

from django.conf import settings

from games.models import Player, Seat

from . import tokens
from .tokens import Purpose


def site(path: str = "/") -> str:
    return f"{settings.SITE_URL}{path}"


def game(game_id: str, page: str = "") -> str:
    """`page` is empty, or such as "guide/" or "review/"."""
    return site(f"/games/{game_id}/{page}")


def seat(seat: Seat) -> str:
    """It opens this seat of this game, and nothing else."""
    return site(f"/play/{tokens.for_seat(seat, Purpose.LINK)}/")


def invitation(seat: Seat) -> str:
    return site(f"/invitation/{tokens.for_seat(seat, Purpose.INVITATION)}/")


def calendar(player: Player) -> str:
    return site(f"/calendar/{tokens.for_player(player, Purpose.CALENDAR)}.ics")


def unsubscribe(player: Player) -> str:
    return site(f"/unsubscribe/{tokens.for_player(player, Purpose.UNSUBSCRIBE)}/")


def reply_address(token: str) -> str:
    name, _, domain = settings.SERVICE_ADDRESS.partition("@")
    return f"{name}+{token}@{domain}"


def message_id(mail_id: int, player: Player) -> str:
    """The same on every retry. It leads back to the seat, so it is as secret as a reply address."""
    return f"<{tokens.sign(Purpose.MESSAGE, mail_id, key=player.key)}@{settings.SERVICE_ADDRESS.partition('@')[2]}>"


def body_reference(token: str) -> str:
    """For a mail's text, where a forwarder may strip the token from the address."""
    return f"[ref:{token}]"
