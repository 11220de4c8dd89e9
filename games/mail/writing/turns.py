"""The mails that carry a game from its start to its result."""

from games import links
from games.clocks.deadlines import ABANDONED_AFTER
from games.play.plans import why_void
from games.wording import _, words
from games.wording.events import outcome

from .notes import Note, Occasion, writes
from .subjects import game_title


@writes("start")
def start(occasion: Occasion) -> Note:
    table, seat = occasion.at_table
    mover = table.names[table.history.states[occasion.mail.position].mover]
    waiting = _("{name} is to move. You get a mail when it is your turn.", name=mover)
    subject = _("It begins: {game}", game=game_title(table, seat))
    return Note(subject, _("The game has begun"), [waiting], shows_table=True, shows_guide=True)


@writes("turn")
def turn(occasion: Occasion) -> Note:
    table, seat = occasion.at_table
    details = occasion.mail.details
    note = Note(_("Your turn: {game}", game=game_title(table, seat)), _("Your turn"), shows_table=True)
    note.shows_guide = details.get("first", False)
    note.paragraphs = dropped_plan(occasion) if details.get("void_plan") else []
    return note


def dropped_plan(occasion: Occasion) -> list[str]:
    then = occasion.at_table[0].history.until(occasion.mail.position)
    reasons = why_void(then, occasion.mail.details["void_plan"])
    return [_("No choice of your plan was legal, so the plan was dropped."), *reasons]


@writes("reminder")
def reminder(occasion: Occasion) -> Note:
    table, seat = occasion.at_table
    details = occasion.mail.details
    note = Note(_("Still your turn: {game}", game=game_title(table, seat)), _("Still your turn"), shows_table=True)
    if "nudged_by" in details:
        note.paragraphs.append(_("{name} sends you a friendly nudge.", name=table.names[details["nudged_by"]]))
    elif details.get("last") and table.game.seconds_per_move is None:
        note.paragraphs.append(
            _("A game in which nothing happens for {count} days is closed.", count=ABANDONED_AFTER.days)
        )
    elif details.get("last"):
        note.paragraphs.append(_("Your time is nearly up."))
    return note


@writes("result")
def result(occasion: Occasion) -> Note:
    table, seat = occasion.at_table
    title = game_title(table, seat)
    return Note(
        subject=_("You won: {game}", game=title) if seat.place == 1 else _("Game over: {game}", game=title),
        headline=_("You won!") if seat.place == 1 else _("The game is over"),
        paragraphs=[outcome(table.state, table.names)],
        offers=[words("rematch")],
        button=(_("See where the game was won"), links.game(table.game.pk, "review/")),
        small_print=[(_("Replay the game"), links.game(table.game.pk))],
        shows_table=True,
    )
