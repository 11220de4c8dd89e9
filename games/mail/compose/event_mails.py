"""Composes the mails about events between a player's turns: timeouts, undos, vacations and chat."""

from games.engine.events import event
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.play.timeouts import TIMEOUTS_TO_LOSE_THE_SEAT
from games.text import _, command_word
from games.text.events import headline

from .content import MailContent, content_for


@content_for.register
def timeout(notice: kinds.Timeout, context: NoticeContext) -> MailContent:
    limit = TIMEOUTS_TO_LOSE_THE_SEAT
    if notice.forfeit:
        return _event_content(context, _("Your time ran out"), [_("You have forfeited the game. The others play on.")])
    if notice.seat_lost:
        sentence = _(
            "That was {count} times running, so the stand-in keeps your seat until you come back.", count=limit
        )
        return _event_content(context, _("Your time ran out"), [sentence], [command_word("back")])
    sentence = _(
        "A stand-in moved for you. After {count} times running, it keeps your seat until you are back.", count=limit
    )
    return _event_content(context, _("Your time ran out"), [sentence])


@content_for.register
def undo_request(notice: kinds.UndoRequest, context: NoticeContext) -> MailContent | None:
    loaded, seat = context.game_and_seat
    if loaded.game.position != context.row.position or loaded.game.undo_consent[:1] != [notice.asker]:
        return None
    sentences = [
        headline(event(loaded.history, notice.number, seat.number), loaded.names),
        _("If everyone agrees before the next move, that is taken back, with all that followed it."),
    ]
    title = _("{name} asks for an undo", name=loaded.names[notice.asker])
    return _event_content(context, title, sentences, [command_word("agree"), command_word("disagree")])


@content_for.register
def undo_declined(notice: kinds.UndoDeclined, context: NoticeContext) -> MailContent:
    name = context.game_and_seat[0].names[notice.by]
    return _event_content(context, _("The move stands"), [_("{name} said no to the undo.", name=name)])


@content_for.register
def undone(notice: kinds.Undone, context: NoticeContext) -> MailContent:
    loaded, seat = context.game_and_seat
    sentences = [headline(event(loaded.history, context.row.position, seat.number), loaded.names)]
    if notice.had_plan:
        sentences.append(_("Your plan was made for another table, so it was dropped."))
    return _event_content(context, _("A move was taken back"), sentences)


@content_for.register
def away(notice: kinds.Away, context: NoticeContext) -> MailContent | None:
    loaded, _seat = context.game_and_seat
    away_seat = loaded.seats[notice.who]
    if away_seat.player is None or not away_seat.player.is_away(context.now):
        return None
    sentence = (
        _("A stand-in plays for them meanwhile.") if away_seat.player.away_stand_in else _("Their clock is paused.")
    )
    return _event_content(context, _("{name} is on vacation", name=loaded.names[away_seat.number]), [sentence])


@content_for.register
def chat(notice: kinds.Chat, context: NoticeContext) -> MailContent:
    return _event_content(context, _("A word from the table"), [])


def _event_content(
    context: NoticeContext, title: str, sentences: list[str], offers: list[str] | None = None
) -> MailContent:
    subject = _("{headline}: {game}", headline=title, game=game_title(*context.game_and_seat))
    return MailContent(subject, title, sentences, offers or [], shows_table=True)
