"""`new`, with friends in To or Cc. Its From may be forged, so nobody is invited until the sender confirms."""

from contextlib import suppress
from datetime import timedelta

from games.accounts import mail_limits
from games.accounts.sign_up_policy import may_sign_up
from games.commands.new_game_options import language_of, new_game_options
from games.core.declined import Declined
from games.core.player_identity import clean_address, clean_name, get_or_create_player
from games.core.rate_limits import RateLimit
from games.engine.ruleset import PRESETS
from games.lobby import hosting
from games.lobby.blocking import has_blocked
from games.mail.parse import Headers
from games.models import Invitation, Player, Seat
from games.notices import kinds, outbox
from games.reader.intent import Intent
from games.text import use_language

FROM_ONE_ADDRESS = RateLimit("games asked for by mail", 10, timedelta(days=1))
FROM_STRANGERS = RateLimit("games asked for by strangers", 200, timedelta(days=1))
_MAX_RECIPIENTS = 20


def request_game(head: Headers, intent: Intent, lines: list[str]) -> str:
    """Returns what became of the mail, in words that the operator may see."""
    try:
        address = clean_address(head.sender)
    except Declined:
        return "ignored: `new` with no usable sender"
    if not _may_answer(address):
        return "ignored: `new` from an address that may not be mailed now"
    host = get_or_create_player(address, language=language_of(lines, head.language))
    friends, (rules, bots) = _friends(head, address), new_game_options(intent)
    open_seats = 0 if friends or bots else 1  # to fill by the link
    try:
        with use_language(host.language):
            friends = hosting.check_players(address, friends, bots, open_seats)
    except Declined as declined:
        outbox.notify_player(host, kinds.NewGameRefused(why=declined.message), asked_for=True)
        return "`new` refused, answered"
    own_seat = Seat(player=host, accepted=False)
    hosting.create_open_game(own_seat, PRESETS[rules], friends, bots, open_seats, host.language, {"rated": True})
    Invitation.objects.create(seat=own_seat, name=_name(head))
    outbox.notify(own_seat, kinds.Invitation(), 0, asked_for=True)
    return "`new` waits to be confirmed"


def _may_answer(address: str) -> bool:
    known = Player.objects.filter(email=address).first()
    if not may_sign_up(address) or (known and not known.reachable):
        return False
    if not FROM_ONE_ADDRESS.consume(mail_limits.canonical_mailbox(address)):
        return False
    if known and known.confirmed:
        return True
    return not has_blocked(address) and mail_limits.may_receive(address) and FROM_STRANGERS.consume("all")


def _friends(head: Headers, sender: str) -> list[str]:
    friends = []
    for _name, address in head.recipients[:_MAX_RECIPIENTS]:
        with suppress(Declined):  # the service's own address, or none at all
            friends.append(clean_address(address))
    return [address for address in friends if address != sender]


def _name(head: Headers) -> str:
    try:
        return clean_name(head.sender_name)
    except Declined:
        return ""
