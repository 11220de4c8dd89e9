"""The mails about what others, or the clock, have done."""

from games.engine.events import event
from games.notices.titles import game_title
from games.play.timeouts import TIMEOUTS_TO_LOSE_THE_SEAT
from games.text import _, command_word
from games.text.events import headline

from .content import MailContent, NoticeContext, writes


@writes("timeout")
def timeout(context: NoticeContext) -> MailContent:
    details, most = context.mail.details, TIMEOUTS_TO_LOSE_THE_SEAT
    if details.get("forfeit"):
        return _news(context, _("Your time ran out"), [_("You have forfeited the game. The others play on.")])
    if details.get("seat_lost"):
        sentence = _("That was {count} times running, so the stand-in keeps your seat until you come back.", count=most)
        return _news(context, _("Your time ran out"), [sentence], [command_word("back")])
    sentence = _(
        "A stand-in moved for you. After {count} times running, it keeps your seat until you are back.", count=most
    )
    return _news(context, _("Your time ran out"), [sentence])


@writes("undo")
def undo_asked(context: NoticeContext) -> MailContent | None:
    loaded, seat = context.at_table
    details = context.mail.details
    if loaded.game.position != context.mail.position or loaded.game.undo_consent[:1] != [details["asker"]]:
        return None
    sentences = [
        headline(event(loaded.history, details["number"], seat.number), loaded.names),
        _("If everyone agrees before the next move, that is taken back, with all that followed it."),
    ]
    title = _("{name} asks for an undo", name=loaded.names[details["asker"]])
    return _news(context, title, sentences, [command_word("agree"), command_word("disagree")])


@writes("undo-declined")
def undo_declined(context: NoticeContext) -> MailContent:
    name = context.at_table[0].names[context.mail.details["by"]]
    return _news(context, _("The move stands"), [_("{name} said no to the undo.", name=name)])


@writes("undone")
def undone(context: NoticeContext) -> MailContent:
    loaded, seat = context.at_table
    sentences = [headline(event(loaded.history, context.mail.position, seat.number), loaded.names)]
    if context.mail.details.get("had_plan"):
        sentences.append(_("Your plan was made for another table, so it was dropped."))
    return _news(context, _("A move was taken back"), sentences)


@writes("away")
def away(context: NoticeContext) -> MailContent | None:
    loaded, _seat = context.at_table
    traveller = loaded.seats[context.mail.details["who"]]
    if traveller.player is None or not traveller.player.is_away(context.now):
        return None
    sentence = (
        _("A stand-in plays for them meanwhile.") if traveller.player.away_stand_in else _("Their clock is paused.")
    )
    return _news(context, _("{name} is on vacation", name=loaded.names[traveller.number]), [sentence])


@writes("chat")
def chat(context: NoticeContext) -> MailContent:
    return _news(context, _("A word from the table"), [])


def _news(context: NoticeContext, title: str, sentences: list[str], offers: list[str] | None = None) -> MailContent:
    subject = _("{headline}: {game}", headline=title, game=game_title(*context.at_table))
    return MailContent(subject, title, sentences, offers or [], shows_table=True)
