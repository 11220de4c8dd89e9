"""Getting in with no password."""

from games.declined import Declined
from games.lobby.seating import confirm_address
from games.models import FirstVisit, MailedLink, Player
from games.people import player_at
from games.transactions import writing
from games.wording import _, language

from . import caps, mailed_links
from .sign_up import may_sign_up


def ask_for_link(address: str, *, client: str, next_path: str = "") -> None:
    """Mail a link to this clean address, if it may have one. Raises Declined, but never for being unknown."""
    mailed_links.count_request(address, sender=None, client=client)
    with writing():
        if may_sign_up(address) and caps.may_receive(address):
            player = player_at(address, language=language())
            _adopt_language(player)
            mailed_links.send(mailed_links.make(player, MailedLink.Purpose.SIGN_IN, address, next_path))


def arrive(link: MailedLink) -> bool:
    """Use up a sign-in link, which confirms its address. True on the player's first visit. Raises Declined."""
    player = link.player
    with writing():
        mailed_links.use_up(link)
        if not may_sign_up(link.address):
            raise Declined(_("This site takes no new players just now."))
        _adopt_language(player)
        confirm_address(player)
        return FirstVisit.objects.get_or_create(player=player)[1]


def _adopt_language(player: Player) -> None:
    """Until they confirm, a player's language is only somebody's guess."""
    if not player.confirmed and player.language != language():
        player.language = language()
        player.save(update_fields=["language"])
