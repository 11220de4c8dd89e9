"""What a host does: set a table, invite, start early or cancel."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings

from games import notices
from games.bots import LEVELS
from games.declined import Declined
from games.engine import RuleSet
from games.limits import Limit
from games.models import Game, Invitation, Player, Seat
from games.people import clean_address
from games.play.starting import LONGEST_CLOCK, SHORTEST_CLOCK, seat_for, set_table
from games.tables import Table
from games.transactions import writing
from games.wording import _, listed, words

from . import room
from .inviting import invited_seat, send_invitation
from .room import Reason

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
GAMES = Limit("games hosted", 30, timedelta(days=1))
LATER_INVITATIONS = Limit("invitations added to a game", 10, timedelta(days=30))
OPTIONS = ("public", "rated", "hints", "seconds_per_move", "skip_weekends", "on_timeout")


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
) -> Table:
    """A new game, with the host in the first seat. Where only bots join them, it has started. Raises Declined.

    `invitees` are addresses as typed, `bots` are levels, and `options` are the fields of `Game` named in OPTIONS.
    `language` is for invitees who are new here; by default it is the host's. Nothing that is returned or raised
    depends on an invitee's address, except `Seat.player`: show nothing of that until the seat is `accepted`.
    """
    addresses = check_company(host.email or "", invitees, bots, open_seats)
    language = language or host.language
    _check_options(language, options)
    with writing():
        count_game(host)
        table = lay_table(Seat(player=host), rules, addresses, bots, open_seats, language, options)
        open_doors(table, client)
    return table


def check_company(own_address: str, invitees: Sequence[str], bots: Sequence[str], open_seats: int) -> list[str]:
    """The invitees' clean addresses, each once. Raises Declined."""
    if any(level not in LEVELS for level in bots):
        raise Declined(_("A bot is {levels}.", levels=listed(map(words, LEVELS), either=True)), code="bad_bot")
    addresses = list(dict.fromkeys(map(clean_address, invitees)))
    if own_address in addresses:
        raise Declined(_("You have a seat already, so leave out your own address."), code="own_address")
    size = 1 + len(addresses) + len(bots) + open_seats
    if open_seats < 0 or size < FEWEST_PLAYERS:
        raise Declined(_("A game needs a rival: a friend, an open seat or a bot."), code="too_few")
    if size > MOST_PLAYERS:
        message = _(
            "A game has at most {most} players, you included. That would be {size}.", most=MOST_PLAYERS, size=size
        )
        raise Declined(message, code="too_many")
    return addresses


def count_game(host: Player) -> None:
    if not GAMES.allows(host.pk):
        message = _("You can start at most {most} games a day. Try again tomorrow.", most=GAMES.most)
        raise Declined(message, code="rate_limited")


def lay_table(
    own_seat: Seat,
    rules: RuleSet,
    addresses: Sequence[str],
    bots: Sequence[str],
    open_seats: int,
    language: str,
    options: dict[str, Any],
) -> Table:
    """An open game of which nobody has heard yet."""
    invited = [invited_seat() for _address in addresses]
    seats = [own_seat, *invited, *map(seat_for, bots)]
    options = {**options, "rated": options.get("rated", False) and not bots}
    table = set_table(rules, seats, host=own_seat.player, size=len(seats) + open_seats, **options)
    Invitation.objects.bulk_create(
        Invitation(seat=seat, address=address, language=language)
        for seat, address in zip(invited, addresses, strict=True)
    )
    return table


def open_doors(table: Table, client: str) -> None:
    """Invite a laid table's guests, and give its host a mail to answer. With nobody to wait for, start."""
    if room.start_if_full(table):
        return
    for invitation in Invitation.objects.filter(seat__game=table.game).order_by("address"):
        send_invitation(table, table.seat(invitation.pk), invitation, client)
    notices.tell(table.seats[0], "hosting", 0, asked_for=True)


def invite(seat: Seat, text: str, *, client: str) -> str:
    """Offer a free seat to one more address."""
    with room.at_table(seat) as (table, seat):
        _require_host(table, seat)
        address = clean_address(text)
        assert seat.player is not None
        check_company(seat.player.email or "", [address], [], 0)
        if not room.free_seats(table):
            raise Declined(_("No seat is free."), code="full")
        if Invitation.objects.filter(seat__game=table.game, address=address).exists():
            raise Declined(_("You have invited that address already."))
        if not LATER_INVITATIONS.allows(table.game.pk):
            raise Declined(_("A game can have at most {most} further invitations.", most=LATER_INVITATIONS.most))
        guest = room.add_seat(table, invited_seat())
        invitation = Invitation.objects.create(seat=guest, address=address, language=seat.player.language)
        # Whoever came by the link has not shown the host their address, so it must seem as new as any other.
        if not any(other.player and other.player.email == address for other in table.seats):
            send_invitation(table, guest, invitation, client)
    return _("{address} is invited.", address=address)


def withdraw(seat: Seat, invited_id: int) -> str:
    """Take back an invitation that has no answer yet, and free its seat."""
    with room.at_table(seat) as (table, seat):
        _require_host(table, seat)
        invited = next((other for other in table.seats if other.pk == invited_id and not other.accepted), None)
        if invited is None:
            raise Declined(_("That invitation has been answered meanwhile."))
        room.set_aside(table, invited, Reason.LEFT_OUT)
    return _("The invitation is withdrawn, and its seat is free.")


def start_now(seat: Seat) -> None:
    """Start with those who came."""
    with room.at_table(seat) as (table, seat):
        _require_host(table, seat)
        if len(room.present(table)) < FEWEST_PLAYERS:
            raise Declined(_("Nobody else has come yet, so the game cannot start."), [words("cancel")], "too_few")
        room.start_with_those_present(table)


def cancel(seat: Seat) -> str:
    with room.at_table(seat) as (table, seat):
        _require_host(table, seat, confirmed=False)
        room.call_off(table, Reason.BY_HOST)
    return _("The game is cancelled.")


def _require_host(table: Table, seat: Seat, confirmed: bool = True) -> None:
    room.require_open(table.game)
    if not room.is_host(table, seat):
        offers = [words("decline")] if seat.accepted else [words("accept"), words("decline")]
        raise Declined(_("Only the host can do that."), offers, "not_host")
    if confirmed and not seat.accepted:
        raise Declined(_("Confirm the game first."), [words("confirm")], "not_confirmed")


def _check_options(language: str, options: dict[str, Any]) -> None:
    if unknown := set(options) - set(OPTIONS):
        raise TypeError(f"no option of a game: {', '.join(sorted(unknown))}")
    seconds = options.get("seconds_per_move")
    if seconds is not None and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
        raise Declined(_("The time for a move is at least a second, and at most a year."), code="bad_clock")
    if options.get("on_timeout", Game.OnTimeout.STAND_IN) not in Game.OnTimeout.values:
        raise Declined(_("When time runs out, a stand-in moves, the player forfeits, or nothing happens."))
    if options.get("rated") and options.get("hints"):
        raise Declined(_("A game is rated or allows hints, not both."), code="rated_hints")
    if language not in dict(settings.LANGUAGES):
        raise Declined(_("Invitations cannot be written in that language."), code="bad_language")
