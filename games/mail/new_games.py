"""`new`, with friends in To or Cc. Its From may be forged, so nobody is invited until the sender confirms."""

from contextlib import suppress
from datetime import timedelta

from games import notices
from games.accounts import caps
from games.accounts.sign_up import may_sign_up
from games.declined import Declined
from games.engine.ruleset import PRESETS
from games.limits import Limit
from games.lobby import hosting
from games.lobby.blocking import has_blocked
from games.models import Invitation, Player, Seat
from games.orders.finding import Orders
from games.orders.wishes import language_of, wishes_in
from games.people import clean_address, clean_name, player_at
from games.wording import speaking

from .reading import Head

FROM_ONE_ADDRESS = Limit("games asked for by mail", 10, timedelta(days=1))
FROM_STRANGERS = Limit("games asked for by strangers", 200, timedelta(days=1))
_MOST_RECIPIENTS = 20


def ask_for_game(head: Head, orders: Orders, lines: list[str]) -> str:
    """Returns what became of the mail, in words that the operator may see."""
    try:
        address = clean_address(head.sender)
    except Declined:
        return "ignored: `new` with no usable sender"
    if not _may_answer(address):
        return "ignored: `new` from an address that may not be mailed now"
    host = player_at(address, language=language_of(lines, head.language))
    friends, (rules, bots) = _friends(head, address), wishes_in(orders)
    open_seats = 0 if friends or bots else 1  # to fill by the link
    try:
        with speaking(host.language):
            friends = hosting.check_company(address, friends, bots, open_seats)
    except Declined as declined:
        notices.tell_player(host, "no-game", asked_for=True, why=declined.message)
        return "`new` refused, answered"
    own_seat = Seat(player=host, accepted=False)
    hosting.lay_table(own_seat, PRESETS[rules], friends, bots, open_seats, host.language, {"rated": True})
    Invitation.objects.create(seat=own_seat, name=_name(head))
    notices.tell(own_seat, "invitation", 0, asked_for=True)
    return "`new` waits to be confirmed"


def _may_answer(address: str) -> bool:
    known = Player.objects.filter(email=address).first()
    if not may_sign_up(address) or (known and not known.reachable):
        return False
    if not FROM_ONE_ADDRESS.allows(caps.mailbox(address)):
        return False
    if known and known.confirmed:
        return True
    return not has_blocked(address) and caps.may_receive(address) and FROM_STRANGERS.allows("all")


def _friends(head: Head, sender: str) -> list[str]:
    friends = []
    for _name, address in head.recipients[:_MOST_RECIPIENTS]:
        with suppress(Declined):  # the service's own address, or none at all
            friends.append(clean_address(address))
    return [address for address in friends if address != sender]


def _name(head: Head) -> str:
    try:
        return clean_name(head.sender_name)
    except Declined:
        return ""
