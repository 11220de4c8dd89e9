"""Sets up a game that is requested by mailing `new` to the service, with friends in To or Cc.

The From address may be forged, so nobody is invited until the sender confirms.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from games.accounts import mail_limits
from games.accounts.sign_up_policy import may_sign_up
from games.commands.command_table import SYNTAX
from games.commands.new_game_options import new_game_options
from games.core.declined import Declined
from games.core.player_identity import clean_address, clean_name, get_or_create_player
from games.core.rate_limits import RateLimit
from games.engine.lexer import phrase_key
from games.engine.vocabulary import VOCABULARIES
from games.lobby import hosting, lessons
from games.lobby.blocking import has_blocked
from games.mail.parse import Headers
from games.models import Invitation, Player, Seat
from games.notices import kinds, outbox
from games.reader.commands.command_lines import CommandLine
from games.reader.commands.find_commands import find_commands
from games.reader.commands.name_words import language_named
from games.reader.intent import TEACH_ME, Intent
from games.text import use_language

_REQUESTS_PER_ADDRESS = RateLimit("games asked for by mail", 10, timedelta(days=1))
_UNCONFIRMED_REQUESTS = RateLimit("games asked for by strangers", 200, timedelta(days=1))
_MAX_RECIPIENTS = 20
_MAY_NOT_BE_MAILED = "`new` from an address that may not be mailed now"


def is_request(intent: Intent) -> bool:
    return bool(_asking_command(intent))


def _asking_command(intent: Intent) -> str:
    """Return the command that asks for a game, or "". With no game to explain, "How do I play?" asks for the lesson."""
    names = [name for name in ("new", "learn") if intent.has(name)]
    return names[0] if names else "help" if TEACH_ME in intent.commands else ""


def request_game(headers: Headers, intent: Intent, lines: list[str]) -> str:
    """Create an open game and ask the sender to confirm it. Return the outcome, for the operator.

    `lines` are the subject and first lines of the mail, from which a new player's language is guessed.
    """
    if reason := reason_to_ignore(headers):
        return f"ignored: {reason}"
    address = clean_address(headers.sender)
    if not _count_request(address):
        return f"ignored: {_MAY_NOT_BE_MAILED}"
    command = _asking_command(intent)
    host = get_or_create_player(address, language=language_of(command, intent, lines, headers.language))
    if command != "new":
        lessons.offer_lesson(host, _sender_name(headers))
        return "`learn` waits to be confirmed"
    argument = next(line.argument for line in with_recipients(intent, headers).commands if line.name == "new")
    try:
        with use_language(host.language):
            game = new_game_options(argument, address)
            friends = hosting.check_players(address, game.friends, game.bots, game.open_seats)
            hosting.check_options(host.language, game.options)
    except Declined as declined:
        outbox.notify_player(host, kinds.NewGameRefused(why=declined.message), asked_for=True)
        return "`new` refused, answered"
    own_seat = Seat(player=host, accepted=False)
    invitations = [Invitation(address=friend, language=host.language) for friend in friends]
    hosting.create_open_game(host, own_seat, game.rules, invitations, game.bots, game.open_seats, game.options)
    Invitation.objects.create(seat=own_seat, name=_sender_name(headers))
    outbox.notify(own_seat, kinds.Invitation(), 0, asked_for=True)
    return "`new` waits to be confirmed"


def reason_to_ignore(headers: Headers) -> str:
    """Return why a request from this sender gets no answer, or "". It writes nothing, so it can precede storing."""
    try:
        address = clean_address(headers.sender)
    except Declined:
        return "`new` with no usable sender"
    player = Player.objects.filter(email=address).first()
    barred = not may_sign_up(address) or (player and not player.reachable)
    if barred or _REQUESTS_PER_ADDRESS.is_reached(mail_limits.canonical_mailbox(address)):
        return _MAY_NOT_BE_MAILED
    if not (player and player.confirmed) and (has_blocked(address) or _UNCONFIRMED_REQUESTS.is_reached("all")):
        return _MAY_NOT_BE_MAILED
    return ""


def with_recipients(intent: Intent, headers: Headers) -> Intent:
    """Return the intent with the friends in To and Cc added to its `new`, so that the command says all by itself."""
    if not intent.has("new"):
        return intent
    # A subject and a text are read apart, so there may be one for each.
    options = dict.fromkeys(line.argument for line in intent.commands if line.name == "new")
    new = CommandLine("new", " ".join([*options, *_friend_addresses(headers, headers.sender)]).strip())
    return replace(intent, commands=[*(line for line in intent.commands if line.name != "new"), new])


def language_of(command: str, intent: Intent, lines: list[str], declared: str) -> str:
    """Return the language that the mail asks for, or else the one in which it gives the command.

    Speakers of any language may use the English commands, so for those the language that the mail `declared` decides.
    """
    for line in intent.commands:
        if line.name == "language" and (code := language_named(line.argument)):
            return code
    for text in lines:
        asks = any(line.name == command for line in find_commands([text], SYNTAX).commands)
        for code, vocabulary in VOCABULARIES.items() if asks else ():
            if code != "en" and set(phrase_key(text)) & set(phrase_key("".join(vocabulary.commands[command]))):
                return code
    return declared if declared in VOCABULARIES else "en"


def _count_request(address: str) -> bool:
    """Count the request against the rate limits, and return whether it is within them."""
    if not _REQUESTS_PER_ADDRESS.consume(mail_limits.canonical_mailbox(address)):
        return False
    if Player.objects.filter(email=address, confirmed=True).exists():
        return True
    return mail_limits.may_receive(address) and _UNCONFIRMED_REQUESTS.consume("all")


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
