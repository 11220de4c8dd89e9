"""The host's actions: create a game, invite, withdraw an invitation, start early and cancel."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings

from games.bots import LEVELS
from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.player_identity import clean_address
from games.core.rate_limits import RateLimit
from games.core.titles import clean_title
from games.core.transactions import atomic_write
from games.engine import RuleSet
from games.models import Game, Invitation, Player, Seat
from games.notices import kinds, outbox
from games.play.game_start import MAX_SECONDS_PER_MOVE, MIN_SECONDS_PER_MOVE, create_game, make_seat
from games.text import _, command_word, join_list

from . import open_game
from .invitations import invited_seat, send_invitation
from .open_game import Reason

MIN_PLAYERS, MAX_PLAYERS = 2, 4
HOSTED_GAMES_LIMIT = RateLimit("games hosted", 30, timedelta(days=1))
EXTRA_INVITATION_LIMIT = RateLimit("invitations added to a game", 10, timedelta(days=30))
GAME_OPTIONS = ("title", "public", "rated", "hints", "seconds_per_move", "skip_weekends", "on_timeout")


def host_game(
    host: Player,
    rules: RuleSet,
    invitees: Sequence[str],
    bots: Sequence[str],
    open_seats: int,
    *,
    client: str,
    language: str = "",
    **options: Any,
) -> LoadedGame:
    """Create a game with the host in the first seat, and invite the others. With only bots, it starts at once.

    `invitees` are addresses as typed, `bots` are levels, and `options` are the fields of `Game` named in GAME_OPTIONS.
    `language` is for invitees who have no account; by default it is the host's. Raises Declined.

    Only `Seat.player` reveals whether an invitee has an account, so show nothing of it until the seat is `accepted`.
    """
    addresses = check_players(host.email or "", invitees, bots, open_seats)
    language = language or host.language
    check_options(language, options)
    options["title"] = clean_title(options.get("title", ""))
    with atomic_write():
        count_hosted_game(host)
        loaded = create_open_game(Seat(player=host), rules, addresses, bots, open_seats, language, options)
        send_invitations(loaded, client)
    return loaded


def check_players(own_address: str, invitees: Sequence[str], bots: Sequence[str], open_seats: int) -> list[str]:
    """Validate the players of a new game, and return the invitees' distinct, normalised addresses. Raises Declined."""
    if any(level not in LEVELS for level in bots):
        raise Declined(
            _("A bot is {levels}.", levels=join_list(map(command_word, LEVELS), either=True)), code="bad_bot"
        )
    addresses = list(dict.fromkeys(map(clean_address, invitees)))
    if own_address in addresses:
        raise Declined(_("You have a seat already, so leave out your own address."), code="own_address")
    size = 1 + len(addresses) + len(bots) + open_seats
    if open_seats < 0 or size < MIN_PLAYERS:
        raise Declined(_("A game needs a rival: a friend, an open seat or a bot."), code="too_few")
    if size > MAX_PLAYERS:
        message = _(
            "A game has at most {most} players, you included. That would be {size}.", most=MAX_PLAYERS, size=size
        )
        raise Declined(message, code="too_many")
    return addresses


def count_hosted_game(host: Player) -> None:
    """Count a game against the host's daily limit. Raises Declined past it."""
    if not HOSTED_GAMES_LIMIT.consume(host.pk):
        message = _("You can start at most {most} games a day. Try again tomorrow.", most=HOSTED_GAMES_LIMIT.limit)
        raise Declined(message, code="rate_limited")


def create_open_game(
    host_seat: Seat,
    rules: RuleSet,
    addresses: Sequence[str],
    bots: Sequence[str],
    open_seats: int,
    language: str,
    options: dict[str, Any],
) -> LoadedGame:
    """Create an open game with its seats and invitations, and notify nobody yet."""
    invited = [invited_seat() for _address in addresses]
    seats = [host_seat, *invited, *map(make_seat, bots)]
    options = {**options, "rated": options.get("rated", False) and not bots}
    loaded = create_game(rules, seats, host=host_seat.player, size=len(seats) + open_seats, **options)
    Invitation.objects.bulk_create(
        Invitation(seat=seat, address=address, language=language)
        for seat, address in zip(invited, addresses, strict=True)
    )
    return loaded


def send_invitations(loaded: LoadedGame, client: str) -> None:
    """Start the game if it is full. Otherwise mail its invitations, and send the host a mail to reply to."""
    if open_game.start_if_full(loaded):
        return
    for invitation in Invitation.objects.filter(seat__game=loaded.game).order_by("address"):
        send_invitation(loaded, loaded.seat(invitation.pk), invitation, client)
    outbox.notify(loaded.seats[0], kinds.Hosting(), 0, asked_for=True)


def invite(seat: Seat, text: str, *, client: str) -> str:
    """Invite one more address to a free seat."""
    with open_game.lock_seat(seat) as (loaded, seat):
        _require_host(loaded, seat)
        address = clean_address(text)
        assert seat.player is not None
        check_players(seat.player.email or "", [address], [], 0)
        if not open_game.free_seats(loaded):
            raise Declined(_("No seat is free."), code="full")
        if Invitation.objects.filter(seat__game=loaded.game, address=address).exists():
            raise Declined(_("You have invited that address already."))
        if not EXTRA_INVITATION_LIMIT.consume(loaded.game.pk):
            raise Declined(_("A game can have at most {most} further invitations.", most=EXTRA_INVITATION_LIMIT.limit))
        invited = open_game.add_seat(loaded, invited_seat())
        invitation = Invitation.objects.create(seat=invited, address=address, language=seat.player.language)
        # If this address has joined by the link, mail nothing but answer as usual: the host must not learn it.
        if not any(other.player and other.player.email == address for other in loaded.seats):
            send_invitation(loaded, invited, invitation, client)
    return _("{address} is invited.", address=address)


def withdraw(seat: Seat, invited_id: int) -> str:
    """Take back an invitation that has no answer yet, and free its seat."""
    with open_game.lock_seat(seat) as (loaded, seat):
        _require_host(loaded, seat)
        invited = next((other for other in loaded.seats if other.pk == invited_id and not other.accepted), None)
        if invited is None:
            raise Declined(_("That invitation has been answered meanwhile."))
        open_game.remove_seat(loaded, invited, Reason.LEFT_OUT)
    return _("The invitation is withdrawn, and its seat is free.")


def start_now(seat: Seat) -> None:
    """Start the game with the players who have accepted, without waiting for the rest."""
    with open_game.lock_seat(seat) as (loaded, seat):
        _require_host(loaded, seat)
        if len(open_game.accepted_seats(loaded)) < MIN_PLAYERS:
            raise Declined(
                _("Nobody else has come yet, so the game cannot start."), [command_word("cancel")], "too_few"
            )
        open_game.start_with_accepted_seats(loaded)


def cancel(seat: Seat) -> str:
    with open_game.lock_seat(seat) as (loaded, seat):
        _require_host(loaded, seat, confirmed=False)
        open_game.cancel_game(loaded, Reason.BY_HOST)
    return _("The game is cancelled.")


def _require_host(loaded: LoadedGame, seat: Seat, confirmed: bool = True) -> None:
    open_game.require_open(loaded.game)
    if not open_game.is_host(loaded, seat):
        offers = [command_word("decline")] if seat.accepted else [command_word("accept"), command_word("decline")]
        raise Declined(_("Only the host can do that."), offers, "not_host")
    if confirmed and not seat.accepted:
        raise Declined(_("Confirm the game first."), [command_word("confirm")], "not_confirmed")


def check_options(language: str, options: dict[str, Any]) -> None:
    """Validate the options of a new game, and the language of its invitations. Raises Declined."""
    if unknown := set(options) - set(GAME_OPTIONS):
        raise TypeError(f"no option of a game: {', '.join(sorted(unknown))}")
    seconds = options.get("seconds_per_move")
    if seconds is not None and not MIN_SECONDS_PER_MOVE <= seconds <= MAX_SECONDS_PER_MOVE:
        raise Declined(_("The time for a move is at least a second, and at most a year."), code="bad_clock")
    if options.get("on_timeout", Game.OnTimeout.STAND_IN) not in Game.OnTimeout.values:
        raise Declined(_("When time runs out, a stand-in moves, the player forfeits, or nothing happens."))
    if options.get("rated") and options.get("hints"):
        raise Declined(_("A game is rated or allows hints, not both."), code="rated_hints")
    if language not in dict(settings.LANGUAGES):
        raise Declined(_("Invitations cannot be written in that language."), code="bad_language")
