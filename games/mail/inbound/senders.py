"""Tells whose address a reply came from. `From` can be forged, so this guards against a mail that was passed on."""

from collections.abc import Iterable

from games.accounts.mail_limits import canonical_mailbox
from games.core.declined import Declined
from games.core.player_identity import clean_address, strip_plus_tag
from games.models import Member, Player, Seat


def is_own_address(sender: str, player: Player) -> bool:
    """Return whether the sender is the player's mailbox, in any spelling. A missing sender is not."""
    try:
        return canonical_mailbox(clean_address(sender)) == canonical_mailbox(player.email or "")
    except Declined:
        return False


def is_rival(sender: str, player: Player, game_ids: Iterable[str]) -> bool:
    """Return whether the sender is another player in one of these games."""
    return _is_other(sender, player) and Seat.objects.filter(game_id__in=game_ids, player__email=sender).exists()


def is_club_mate(sender: str, player: Player, club_id: str) -> bool:
    """Return whether the sender is another member of this club."""
    members = Member.objects.filter(club=club_id, state=Member.State.ACTIVE)
    return _is_other(sender, player) and members.filter(player__email=sender).exists()


def _is_other(sender: str, player: Player) -> bool:
    own_address = player.email or ""
    return sender not in ("", own_address, strip_plus_tag(own_address))  # me+two@ can often send only as me@
