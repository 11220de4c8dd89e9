"""Creates a game for its host, who need not play, and checks its players and options."""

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
from games.notices import kinds
from games.play.game_start import MAX_SECONDS_PER_MOVE, MIN_SECONDS_PER_MOVE, create_game, make_seat
from games.text import _, command_word, join_list

from . import open_game
from .invitations import invited_seat, send_invitation

MIN_PLAYERS, MAX_PLAYERS = 2, 4
HOSTED_GAMES_LIMIT = RateLimit("games hosted", 30, timedelta(days=1))
GAME_OPTIONS = ("title", "public", "rated", "hints", "seconds_per_move", "skip_weekends", "on_timeout", "first_seat")


def host_game(
    host: Player,
    rules: RuleSet,
    invitees: Sequence[str],
    bots: Sequence[str],
    open_seats: int,
    *,
    client: str,
    rivals: Sequence[Player] = (),
    host_plays: bool = True,
    language: str = "",
    **options: Any,
) -> LoadedGame:
    """Create a game, list the host first if they play, and invite the others. With only bots, it starts at once.

    `invitees` are addresses as typed, `rivals` are past rivals, `bots` are levels, and `options` are the fields of
    `Game` named in GAME_OPTIONS. `language` is for invitees who have no account; by default it is the host's.
    Raises Declined.

    Only `Seat.player` reveals whether an invitee has an account, so show nothing of it until the seat is `accepted`.
    """
    if options.get("public"):  # the lobby is where it finds the players that it lacks
        open_seats = max(open_seats, MIN_PLAYERS - host_plays - len(invitees) - len(rivals) - len(bots))
    addresses = check_players(host.email or "", invitees, bots, open_seats, rivals=len(rivals), host_plays=host_plays)
    language = language or host.language
    check_options(language, options)
    options["title"] = clean_title(options.get("title", ""))
    if not host_plays and options.get("first_seat") == Game.FirstSeat.GUEST:
        options["first_seat"] = Game.FirstSeat.IN_ORDER
    # Only after the checks, because a refusal costs nothing and would confirm a guess at a rival's address.
    invitations = [Invitation(address=address, language=language) for address in addresses]
    invitations += [Invitation(rival=rival) for rival in rivals if rival.email not in addresses]
    open_seats = max(open_seats, MIN_PLAYERS - host_plays - len(invitations) - len(bots))
    with atomic_write():
        count_hosted_game(host)
        own_seat = Seat(player=host) if host_plays else None
        loaded = create_open_game(host, own_seat, rules, invitations, bots, open_seats, options)
        send_invitations(loaded, client)
    return loaded


def check_players(
    own_address: str,
    invitees: Sequence[str],
    bots: Sequence[str],
    open_seats: int,
    *,
    rivals: int = 0,
    host_plays: bool = True,
) -> list[str]:
    """Validate the players of a new game, and return the invitees' distinct, normalised addresses. Raises Declined."""
    if any(level not in LEVELS for level in bots):
        raise Declined(
            _("A bot is {levels}.", levels=join_list(map(command_word, LEVELS), either=True)), code="bad_bot"
        )
    addresses = list(dict.fromkeys(map(clean_address, invitees)))
    refuse_own_address(own_address, addresses, host_plays=host_plays)
    people = host_plays + len(addresses) + rivals + open_seats
    size = people + len(bots)
    if not host_plays and (size < MIN_PLAYERS or not people):
        message = _("Without you, a game needs two players, and not only bots. Invite friends, or fill seats by link.")
        raise Declined(message, code="too_few")
    if open_seats < 0 or size < MIN_PLAYERS:
        raise Declined(_("A game needs a rival. Invite a friend, add a bot, or fill a seat by link."), code="too_few")
    if size > MAX_PLAYERS:
        counts = {"most": MAX_PLAYERS, "size": size}
        raise Declined(
            _("A game has at most {most} players, you included. That would be {size}.", **counts)
            if host_plays
            else _("A game has at most {most} players. That would be {size}.", **counts),
            code="too_many",
        )
    return addresses


def refuse_own_address(own_address: str, addresses: Sequence[str], *, host_plays: bool) -> None:
    if own_address and own_address in addresses:
        raise Declined(
            _("You have a seat already, so leave out your own address.")
            if host_plays
            else _("You have chosen not to play, so leave out your own address."),
            code="own_address",
        )


def count_hosted_game(host: Player) -> None:
    """Count a game against the host's daily limit. Raises Declined past it."""
    if not HOSTED_GAMES_LIMIT.consume(host.pk):
        message = _("You can start at most {most} games a day. Try again tomorrow.", most=HOSTED_GAMES_LIMIT.limit)
        raise Declined(message, code="rate_limited")


def create_open_game(
    host: Player,
    own_seat: Seat | None,
    rules: RuleSet,
    invitations: Sequence[Invitation],
    bots: Sequence[str],
    open_seats: int,
    options: dict[str, Any],
) -> LoadedGame:
    """Create an open game with its seats and these unsaved invitations, and notify nobody yet."""
    invited = [invited_seat() for _invitation in invitations]
    seats = [*filter(None, [own_seat]), *invited, *map(make_seat, bots)]
    options = {**options, "rated": options.get("rated", False) and not bots}
    loaded = create_game(rules, seats, host=host, size=len(seats) + open_seats, **options)
    for invitation, seat in zip(invitations, invited, strict=True):
        invitation.seat = seat
    Invitation.objects.bulk_create(invitations)
    return loaded


def send_invitations(loaded: LoadedGame, client: str) -> None:
    """Start the game if it is full. Otherwise mail its invitations, and tell the host that it waits."""
    if open_game.start_if_full(loaded):
        return
    for invitation in Invitation.objects.filter(seat__game=loaded.game).order_by("address", "rival"):
        send_invitation(loaded, invitation, client)
    open_game.tell_host(loaded, kinds.Hosting(), asked_for=True)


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
