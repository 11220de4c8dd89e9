"""Composes the news for a host: who has come or said no and, if the host does not play, what became of the game."""

from games.core import links
from games.core.loaded_game import LoadedGame, load_game
from games.lobby import open_game
from games.lobby.expiry import expires_at
from games.lobby.first_seat import why_first
from games.lobby.host_actions import can_start
from games.lobby.host_news import guest_label
from games.lobby.invitations import sharing_advice
from games.lobby.seat_list import seat_list
from games.models import Game, Seat
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.text import _, command_word, format_datetime, join_list, ngettext
from games.text.events import outcome

from .content import MailContent, Score, content_for


@content_for.register
def hosting(notice: kinds.Hosting, context: NoticeContext) -> MailContent | None:
    loaded = context.loaded or load_game(notice.game)
    if notice.news == "started":
        content = _started(loaded)
    elif notice.news == "ended":
        content = _ended(loaded)
    elif notice.news == "lapsed":
        button = (_("Start another game"), links.in_language(links.site("/new/")))
        content = MailContent("", _("The game is off"), [open_game.cancellation_message(loaded.game)], button=button)
    elif loaded.game.status == Game.Status.OPEN:
        content = _waiting(_headline(notice), loaded, context)
    else:
        return None
    if context.seat is None:  # the channel sets these for a seat's mail
        position = loaded.game.position if notice.news == "ended" else 0
        content.headers = {"X-Splendor-Game": loaded.game.pk, "X-Splendor-Position": str(position)}
    # For a seat beyond the last, the title names every player.
    seat = context.seat or Seat(game=loaded.game, number=loaded.game.size)
    content.subject = _("{headline}: {game}", headline=content.headline, game=game_title(loaded, seat))
    return content


def _headline(notice: kinds.Hosting) -> str:
    name = guest_label(notice.guest)
    if notice.news == "came":
        return _("{name} has taken a seat", name=name) if name else _("Someone has taken a seat")
    if notice.news == "left":
        return _("{name} has said no", name=name) if name else _("Someone has said no")
    return _("An invitation is no longer needed") if notice.news == "freed" else _("Waiting for players")


def _waiting(headline: str, loaded: LoadedGame, context: NoticeContext) -> MailContent:
    guests, free = seat_list(loaded, context.player), open_game.free_seats(loaded)
    content = MailContent("", headline)
    if seated := [guest.label for guest in guests if guest.seat.accepted]:
        content.paragraphs.append(_("Seated: {guests}", guests=join_list(seated)))
    if unanswered := [guest.label for guest in guests if not guest.seat.accepted]:
        content.paragraphs += [_("No answer yet: {guests}", guests=join_list(unanswered)), sharing_advice()]
    if free:
        content.paragraphs.append(ngettext("{count} free seat", "{count} free seats", free))
    expiry = format_datetime(expires_at(loaded), context.player.zone)
    content.paragraphs.append(
        _("The game starts by itself when the table is full. Otherwise it lapses on {moment}.", moment=expiry)
    )
    content.extra_links = [(_("Link to share"), links.game(loaded.game.pk))]
    if context.seat:
        content.offers = [*([command_word("start")] if can_start(loaded) else []), command_word("cancel")]
        content.button = (_("See the game"), links.invitation(context.seat))
    else:
        content.paragraphs.append(_("You host this game without playing. To invite, start or cancel, sign in."))
        content.button = (_("See the game"), links.in_language(links.game(loaded.game.pk)))
    return content


def _started(loaded: LoadedGame) -> MailContent:
    paragraphs = [why_first(loaded), _("You can watch, but see no hidden card. You get a mail when the game is over.")]
    button = (_("See the game"), links.in_language(links.game(loaded.game.pk)))
    return MailContent("", _("The game has begun"), paragraphs, button=button)


def _ended(loaded: LoadedGame) -> MailContent:
    seats = zip(loaded.seats, loaded.names, loaded.state.hands, strict=True)
    scores = [Score(seat.place, name, hand.points, False, hand.out) for seat, name, hand in seats]
    return MailContent(
        subject="",
        headline=_("The game is over"),
        scores=sorted(scores, key=lambda score: (score.place or 0, -score.points)),
        paragraphs=[outcome(loaded.state, loaded.names)],
        button=(_("Replay the game"), links.in_language(links.game(loaded.game.pk))),
    )
