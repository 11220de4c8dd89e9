"""The mails about what others, or the clock, have done."""

from games.engine.events import event
from games.play.timeouts import TIMEOUTS_TO_LOSE_THE_SEAT
from games.wording import _, words
from games.wording.events import headline

from .notes import Note, Occasion, writes
from .subjects import game_title


@writes("timeout")
def timeout(occasion: Occasion) -> Note:
    details, most = occasion.mail.details, TIMEOUTS_TO_LOSE_THE_SEAT
    if details.get("forfeit"):
        return _news(occasion, _("Your time ran out"), [_("You have forfeited the game. The others play on.")])
    if details.get("seat_lost"):
        sentence = _("That was {count} times running, so the stand-in keeps your seat until you come back.", count=most)
        return _news(occasion, _("Your time ran out"), [sentence], [words("back")])
    sentence = _(
        "A stand-in moved for you. After {count} times running, it keeps your seat until you are back.", count=most
    )
    return _news(occasion, _("Your time ran out"), [sentence])


@writes("undo")
def undo_asked(occasion: Occasion) -> Note | None:
    table, seat = occasion.at_table
    details = occasion.mail.details
    if table.game.position != occasion.mail.position or table.game.undo_consent[:1] != [details["asker"]]:
        return None
    sentences = [
        headline(event(table.history, details["number"], seat.number), table.names),
        _("If everyone agrees before the next move, that is taken back, with all that followed it."),
    ]
    title = _("{name} asks for an undo", name=table.names[details["asker"]])
    return _news(occasion, title, sentences, [words("agree"), words("disagree")])


@writes("undo-declined")
def undo_declined(occasion: Occasion) -> Note:
    name = occasion.at_table[0].names[occasion.mail.details["by"]]
    return _news(occasion, _("The move stands"), [_("{name} said no to the undo.", name=name)])


@writes("undone")
def undone(occasion: Occasion) -> Note:
    table, seat = occasion.at_table
    sentences = [headline(event(table.history, occasion.mail.position, seat.number), table.names)]
    if occasion.mail.details.get("had_plan"):
        sentences.append(_("Your plan was made for another table, so it was dropped."))
    return _news(occasion, _("A move was taken back"), sentences)


@writes("away")
def away(occasion: Occasion) -> Note | None:
    table, _seat = occasion.at_table
    traveller = table.seats[occasion.mail.details["who"]]
    if traveller.player is None or not traveller.player.is_away(occasion.now):
        return None
    sentence = (
        _("A stand-in plays for them meanwhile.") if traveller.player.away_stand_in else _("Their clock is paused.")
    )
    return _news(occasion, _("{name} is on vacation", name=table.names[traveller.number]), [sentence])


@writes("chat")
def chat(occasion: Occasion) -> Note:
    return _news(occasion, _("A word from the table"), [])


def _news(occasion: Occasion, title: str, sentences: list[str], offers: list[str] | None = None) -> Note:
    subject = _("{headline}: {game}", headline=title, game=game_title(*occasion.at_table))
    return Note(subject, title, sentences, offers or [], shows_table=True)
