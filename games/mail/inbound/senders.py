"""Tells whose address a reply came from. `From` can be forged, so this guards against a mail that was passed on."""

from collections.abc import Iterable

from games.accounts.mail_limits import canonical_mailbox
from games.core.declined import Declined
from games.core.player_identity import clean_address, strip_plus_tag
from games.models import Player, Seat


def is_own_address(sender: str, player: Player) -> bool:
    """Return whether the sender is the player's mailbox, in any spelling. A missing sender is not."""
    try:
        return canonical_mailbox(clean_address(sender)) == canonical_mailbox(player.email or "")
    except Declined:
        return False


def is_rival(sender: str, player: Player, game_ids: Iterable[str]) -> bool:
    """Return whether the sender is another player in one of these games."""
    own_address = player.email or ""
    if sender in ("", own_address, strip_plus_tag(own_address)):  # me+two@ can often send only as me@
        return False
    return Seat.objects.filter(game_id__in=game_ids, player__email=sender).exists()
