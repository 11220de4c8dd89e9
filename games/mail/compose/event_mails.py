"""Composes the mails about events between a player's turns: timeouts, undos, vacations and chat."""

from games.engine import Ending
from games.engine.events import event
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.play.plans import plan_dropped_by_undo
from games.play.stand_in import has_present_rival
from games.play.timeouts import TIMEOUTS_TO_LOSE_THE_SEAT
from games.text import _, command_word
from games.text.events import headline
from games.tournaments.game_wording import pairing_of

from .content import MailContent, content_for


@content_for.register
def timeout(notice: kinds.Timeout, context: NoticeContext) -> MailContent:
    """Word the timeout by how the game stands now, since the mail may have been held back."""
    (loaded, seat), limit = context.game_and_seat, TIMEOUTS_TO_LOSE_THE_SEAT
    sentences = [_("You have forfeited the game.") if notice.forfeit else _("A stand-in moved for you.")]
    offers = []
    if notice.seat_lost and loaded.state.ending is Ending.CLOSED and loaded.game.position == context.row.position + 1:
        sentences.append(
            _("That was {count} times running, and no other person was playing, so the game was closed.", count=limit)
        )
    elif loaded.state.over:
        sentences.append(_("The game is over."))
    elif loaded.state.hands[seat.number].out:
        sentences.append(_("The others play on."))
    elif seat.stand_in:
        sentences.append(
            _("That was {count} times running, so the stand-in keeps your seat until you come back.", count=limit)
        )
        offers.append(command_word("back"))
    elif all(other.stand_in for other in loaded.active_humans() if other is not seat):
        sentences.append(
            _("No other person is playing, so after {count} times running the game is closed.", count=limit)
        )
    else:
        sentences.append(_("After {count} times running, it keeps your seat until you are back.", count=limit))
    if not (notice.forfeit or loaded.state.over) and pairing_of(loaded.game):
        sentences.append(_("In a tournament, you forfeit a game in which a stand-in makes most of your moves."))
    return _event_content(context, _("Your time ran out"), sentences, offers)


@content_for.register
def undo_request(notice: kinds.UndoRequest, context: NoticeContext) -> MailContent | None:
    loaded, seat = context.game_and_seat
    if loaded.game.position != context.row.position or loaded.game.undo_consent[:1] != [notice.asker]:
        return None
    if seat.number in loaded.game.undo_consent:  # they have agreed at the table meanwhile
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
        sentences.append(plan_dropped_by_undo())
    return _event_content(context, _("A move was taken back"), sentences)


@content_for.register
def away(notice: kinds.Away, context: NoticeContext) -> MailContent | None:
    loaded, _seat = context.game_and_seat
    away_seat = loaded.seats[notice.who]
    if away_seat.player is None or not away_seat.player.is_away(context.now):
        return None
    if loaded.state.over or loaded.state.hands[notice.who].out:
        return None
    if away_seat.stand_in or (away_seat.player.away_stand_in and has_present_rival(loaded, away_seat, context.now)):
        sentence = _("A stand-in plays for them meanwhile.")
    elif away_seat.player.away_stand_in:
        sentence = _("Everyone is away now, so the game waits until someone is back.")
    else:
        sentence = _("Their clock is paused.") if loaded.game.seconds_per_move else _("The game waits for their moves.")
    return _event_content(context, _("{name} is on vacation", name=loaded.names[away_seat.number]), [sentence])


@content_for.register
def chat(notice: kinds.Chat, context: NoticeContext) -> MailContent:
    return _event_content(context, _("A word from the table"), [])


def _event_content(
    context: NoticeContext, title: str, sentences: list[str], offers: list[str] | None = None
) -> MailContent:
    subject = _("{headline}: {game}", headline=title, game=game_title(*context.game_and_seat))
    return MailContent(subject, title, sentences, offers or [], shows_table=True)
