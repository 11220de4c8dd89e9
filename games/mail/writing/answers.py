"""The mails that answer a player. Their sentences were made when the player's mail was read."""

from games.wording import _
from games.wording.commands import plan_command

from .notes import Note, Occasion, writes
from .subjects import game_title
from .turns import dropped_plan


@writes("receipt", "refusal", "help", "board", "confirm")
def answer(occasion: Occasion) -> Note:
    table, seat = occasion.at_table
    details = occasion.mail.details
    headline = {
        "receipt": _("Your plan was played") if details.get("planned") else _("Done"),
        "refusal": _("That did not work"),
        "help": _("How to play"),
        "board": _("The table"),
        "confirm": _("Resign?"),
    }[occasion.mail.kind]
    sentences = list(details.get("sentences", []))
    if details.get("void_plan"):
        headline, sentences = _("That did not work"), dropped_plan(occasion)
    if details.get("plan"):
        sentences.append(_("Still planned: “{plan}”", plan=plan_command(details["plan"])))
    return Note(
        subject=_("{headline}: {game}", headline=headline, game=game_title(table, seat)),
        headline=headline,
        paragraphs=sentences,
        offers=details.get("offers", []),
        shows_table=table.game.started_at is not None,
        shows_guide=details.get("guide", False),
    )
