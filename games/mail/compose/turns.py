"""The mails that carry a game from its start to its result."""

from games.clocks.deadlines import ABANDONED_AFTER
from games.core import links
from games.notices.titles import game_title
from games.play.plans import explain_illegal_choices
from games.text import _, command_word
from games.text.events import outcome

from .content import MailContent, NoticeContext, writes


@writes("start")
def start(context: NoticeContext) -> MailContent:
    loaded, seat = context.at_table
    mover = loaded.names[loaded.history.states[context.mail.position].mover]
    waiting = _("{name} is to move. You get a mail when it is your turn.", name=mover)
    subject = _("It begins: {game}", game=game_title(loaded, seat))
    return MailContent(subject, _("The game has begun"), [waiting], shows_table=True, shows_guide=True)


@writes("turn")
def turn(context: NoticeContext) -> MailContent:
    loaded, seat = context.at_table
    details = context.mail.details
    note = MailContent(_("Your turn: {game}", game=game_title(loaded, seat)), _("Your turn"), shows_table=True)
    note.shows_guide = details.get("first", False)
    note.paragraphs = dropped_plan(context) if details.get("void_plan") else []
    return note


def dropped_plan(context: NoticeContext) -> list[str]:
    then = context.at_table[0].history.until(context.mail.position)
    reasons = explain_illegal_choices(then, context.mail.details["void_plan"])
    return [_("No choice of your plan was legal, so the plan was dropped."), *reasons]


@writes("reminder")
def reminder(context: NoticeContext) -> MailContent:
    loaded, seat = context.at_table
    details = context.mail.details
    note = MailContent(
        _("Still your turn: {game}", game=game_title(loaded, seat)), _("Still your turn"), shows_table=True
    )
    if "nudged_by" in details:
        note.paragraphs.append(_("{name} sends you a friendly nudge.", name=loaded.names[details["nudged_by"]]))
    elif details.get("last") and loaded.game.seconds_per_move is None:
        note.paragraphs.append(
            _("A game in which nothing happens for {count} days is closed.", count=ABANDONED_AFTER.days)
        )
    elif details.get("last"):
        note.paragraphs.append(_("Your time is nearly up."))
    return note


@writes("result")
def result(context: NoticeContext) -> MailContent:
    loaded, seat = context.at_table
    title = game_title(loaded, seat)
    return MailContent(
        subject=_("You won: {game}", game=title) if seat.place == 1 else _("Game over: {game}", game=title),
        headline=_("You won!") if seat.place == 1 else _("The game is over"),
        paragraphs=[outcome(loaded.state, loaded.names)],
        offers=[command_word("rematch")],
        button=(_("See where the game was won"), links.game(loaded.game.pk, "review/")),
        small_print=[(_("Replay the game"), links.game(loaded.game.pk))],
        shows_table=True,
    )
