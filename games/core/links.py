"""Builds the URLs, reply addresses and Message-IDs that go into mail. Once mailed, each must keep working."""

from urllib.parse import quote

from django.conf import settings

from games.engine import RuleSet
from games.models import Club, Member, Player, Seat
from games.text import language

from . import tokens
from .tokens import Purpose


def site(path: str = "/") -> str:
    """Return the absolute URL of a path on this site."""
    return f"{settings.SITE_URL}{path}"


def game(game_id: str, page: str = "") -> str:
    """Return the URL of a game's page, or of a subpage such as "guide/" or "review/"."""
    return site(f"/games/{game_id}/{page}")


def in_language(url: str) -> str:
    """Return a URL that opens in the active language. A signed link needs none of this, as it names its player."""
    return url if language() == settings.LANGUAGE_CODE else f"{url}{'&' if '?' in url else '?'}lang={language()}"


def rules_path(rules: RuleSet | None = None) -> str:
    """Return the path of the public guide sheet. For rules with a module, it is one that teaches that module."""
    if rules is None or rules.module is None:
        return "/rules/"
    return f"/rules/?rules={quote(f'house+{rules.module}' if rules.name == 'custom' else rules.name)}"


def seat(seat: Seat, page: str = "") -> str:
    """Return the secret URL that lets its holder play this seat, and gives access to nothing else."""
    return site(f"/play/{tokens.for_seat(seat, Purpose.LINK)}/{page}")


def invitation(seat: Seat) -> str:
    return site(f"/invitation/{tokens.for_seat(seat, Purpose.INVITATION)}/")


def club(club_id: str) -> str:
    return site(f"/clubs/{club_id}/")


def join_club(club: Club) -> str:
    """Return the URL by which anyone joins a club, which only its members may be shown."""
    return in_language(site(f"/join/{club.join_code}/"))


def tournament(tournament_id: str, page: str = "") -> str:
    return site(f"/tournaments/{tournament_id}/{page}")


def member(member: Member, tournament_id: str = "") -> str:
    """Return the secret URL at which a member sees their club, or one of its tournaments, without signing in."""
    page = f"tournaments/{tournament_id}/" if tournament_id else ""
    return site(f"/member/{tokens.for_member(member, Purpose.MEMBER_LINK)}/{page}")


def calendar(player: Player) -> str:
    return site(f"/calendar/{tokens.for_player(player, Purpose.CALENDAR)}.ics")


def unsubscribe(player: Player) -> str:
    return site(f"/unsubscribe/{tokens.for_player(player, Purpose.UNSUBSCRIBE)}/")


def reply_address(token: str) -> str:
    """Return the service's mail address with the token as its plus tag."""
    name, _, domain = settings.SERVICE_ADDRESS.partition("@")
    return f"{name}+{token}@{domain}"


def message_id(mail_id: int, player: Player) -> str:
    """Return an outbox row's Message-ID, which is the same on every retry.

    A reply that cites it is routed to the seat, so it is as secret as a reply address.
    """
    return f"<{tokens.sign(Purpose.MESSAGE, mail_id, key=player.key)}@{settings.SERVICE_ADDRESS.partition('@')[2]}>"


def body_reference(token: str) -> str:
    """Return the token as it is printed in a mail's body, in case a forwarder strips it from the address."""
    return f"[ref:{token}]"
