"""Sets up a game that is requested by mailing `new` to the service, with friends in To or Cc.

The From address may be forged, so nobody is invited until the sender confirms.
"""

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

_REQUESTS_PER_ADDRESS = RateLimit("games asked for by mail", 10, timedelta(days=1))
_UNCONFIRMED_REQUESTS = RateLimit("games asked for by strangers", 200, timedelta(days=1))
_MAX_RECIPIENTS = 20


def request_game(headers: Headers, intent: Intent, lines: list[str]) -> str:
    """Create an open game and ask the sender to confirm it. Return the outcome, for the operator.

    `lines` are the subject and first lines of the mail, from which a new player's language is guessed.
    """
    try:
        address = clean_address(headers.sender)
    except Declined:
        return "ignored: `new` with no usable sender"
    if not _may_answer(address):
        return "ignored: `new` from an address that may not be mailed now"
    host = get_or_create_player(address, language=language_of(lines, headers.language))
    friends, (rules, bots) = _friend_addresses(headers, address), new_game_options(intent)
    open_seats = 0 if friends or bots else 1  # for someone to take through the game's link
    try:
        with use_language(host.language):
            friends = hosting.check_players(address, friends, bots, open_seats)
    except Declined as declined:
        outbox.notify_player(host, kinds.NewGameRefused(why=declined.message), asked_for=True)
        return "`new` refused, answered"
    own_seat = Seat(player=host, accepted=False)
    hosting.create_open_game(own_seat, PRESETS[rules], friends, bots, open_seats, host.language, {"rated": True})
    Invitation.objects.create(seat=own_seat, name=_sender_name(headers))
    outbox.notify(own_seat, kinds.Invitation(), 0, asked_for=True)
    return "`new` waits to be confirmed"


def _may_answer(address: str) -> bool:
    """Return whether we may mail this address now, and count the request against the rate limits."""
    player = Player.objects.filter(email=address).first()
    if not may_sign_up(address) or (player and not player.reachable):
        return False
    if not _REQUESTS_PER_ADDRESS.consume(mail_limits.canonical_mailbox(address)):
        return False
    if player and player.confirmed:
        return True
    return not has_blocked(address) and mail_limits.may_receive(address) and _UNCONFIRMED_REQUESTS.consume("all")


def _friend_addresses(headers: Headers, sender: str) -> list[str]:
    friends = []
    for _sender_name, address in headers.recipients[:_MAX_RECIPIENTS]:
        with suppress(Declined):  # the service's own address, or an invalid one
            friends.append(clean_address(address))
    return [address for address in friends if address != sender]


def _sender_name(headers: Headers) -> str:
    try:
        return clean_name(headers.sender_name)
    except Declined:
        return ""
