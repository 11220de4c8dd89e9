"""The mails of a game that has not begun. An invitation may reach a stranger: its only free text is the host's name."""

from games import links
from games.lobby import room
from games.lobby.guest_list import guest_list, host_name
from games.lobby.hosting import FEWEST_PLAYERS
from games.lobby.lapsing import lapses_at
from games.lobby.terms import terms
from games.models import Game, Seat
from games.tables import Table
from games.wording import _, dot, listed, moment, ngettext, words

from .notes import Note, Occasion, writes
from .subjects import game_title


@writes("invitation")
def invitation(occasion: Occasion) -> Note | None:
    table, seat = occasion.at_table
    if table.game.status != Game.Status.OPEN or seat.accepted:
        return None
    if room.is_host(table, seat):
        return _to_confirm(occasion)
    host, again = host_name(table), Game.objects.filter(rematch=table.game).exists()
    title = _("{name} asks for a rematch", name=host) if again else _("{name} invites you to Splendor", name=host)
    how = _(
        "Splendor is a board game of gems and cards. On each of your turns you get a mail that shows the table, and "
        "you reply with one line. There is no password and no app."
    )
    link = links.invitation(seat)
    return Note(
        subject=title,
        headline=title,
        paragraphs=[*([] if occasion.player.confirmed else [how]), f" {dot()} ".join(terms(table.game))],
        offers=[words("accept"), words("decline")],
        button=(_("See the invitation"), link),
        small_print=[(_("Block all invitations"), f"{link}#block")],
    )


def _to_confirm(occasion: Occasion) -> Note:
    table, seat = occasion.at_table
    invited = [guest.label for guest in guest_list(table, seat) if not guest.seat.accepted and guest.seat != seat]
    paragraphs = [_("A mail from your address asked for this game. Nobody is invited until you confirm it.")]
    if invited and occasion.player.confirmed:
        paragraphs.append(_("To be invited: {guests}", guests=listed(invited)))
    elif invited:  # a forger could spell anything as an address
        paragraphs.append(ngettext("{count} friend will be invited.", "{count} friends will be invited.", len(invited)))
    if bots := [name for each, name in zip(table.seats, table.names, strict=True) if each.bot]:
        paragraphs.append(_("Seated: {guests}", guests=listed(bots)))
    return Note(
        subject=_("Confirm your new game of Splendor"),
        headline=_("Confirm your new game"),
        paragraphs=[
            *paragraphs,
            f" {dot()} ".join(terms(table.game)),
            _("If you did not ask for it, you need do nothing."),
        ],
        offers=[words("confirm"), words("cancel")],
        button=(_("See the game"), links.invitation(seat)),
    )


@writes("hosting")
def hosting(occasion: Occasion) -> Note | None:
    table, seat = occasion.at_table
    if table.game.status != Game.Status.OPEN:
        return None
    headline = {"came": _("Someone has taken a seat"), "left": _("Someone has said no")}.get(
        occasion.mail.details.get("news"), _("Waiting for players")
    )
    lapses = moment(lapses_at(table), occasion.player.zone)
    can_start = len(room.present(table)) >= FEWEST_PLAYERS
    return Note(
        subject=_("{headline}: {game}", headline=headline, game=game_title(*occasion.at_table)),
        headline=headline,
        paragraphs=[
            *_who_is_there(table, seat),
            _("The game starts by itself when the table is full. Otherwise it lapses on {moment}.", moment=lapses),
        ],
        offers=[*([words("start")] if can_start else []), words("cancel")],
        button=(_("See the game"), links.invitation(seat)),
        small_print=[(_("Link to share"), links.game(table.game.pk))] if room.free_seats(table) else [],
    )


@writes("cancelled")
def cancelled(occasion: Occasion) -> Note:
    table, _seat = occasion.at_table
    headline = _("The game is off")
    return Note(
        subject=_("{headline}: {game}", headline=headline, game=game_title(*occasion.at_table)),
        headline=headline,
        paragraphs=[room.why_cancelled(table.game)],
        button=(_("Start another game"), links.site("/new/")),
    )


@writes("no-game")
def no_game(occasion: Occasion) -> Note:
    headline = _("Your game of Splendor was not set up")
    button = (_("Start another game"), links.site("/new/"))
    return Note(headline, headline, [occasion.mail.details["why"]], button=button)


def _who_is_there(table: Table, host: Seat) -> list[str]:
    guests = guest_list(table, host)
    sentences = [_("Seated: {guests}", guests=listed(guest.label for guest in guests if guest.seat.accepted))]
    if silent := [guest.label for guest in guests if not guest.seat.accepted]:
        sentences.append(_("No answer yet: {guests}", guests=listed(silent)))
    if free := room.free_seats(table):
        sentences.append(ngettext("{count} free seat", "{count} free seats", free))
    return sentences
