"""The mails that answer a player. Their sentences were made when the player's mail was read."""

from games.notices.titles import game_title
from games.text import _
from games.text.commands import plan_command

from .content import MailContent, NoticeContext, writes
from .turns import dropped_plan


@writes("receipt", "refusal", "help", "board", "confirm")
def answer(context: NoticeContext) -> MailContent:
    loaded, seat = context.at_table
    details = context.mail.details
    headline = {
        "receipt": _("Your plan was played") if details.get("planned") else _("Done"),
        "refusal": _("That did not work"),
        "help": _("How to play"),
        "board": _("The table"),
        "confirm": _("Resign?"),
    }[context.mail.kind]
    sentences = list(details.get("sentences", []))
    if details.get("void_plan"):
        headline, sentences = _("That did not work"), dropped_plan(context)
    if details.get("plan"):
        sentences.append(_("Still planned: “{plan}”", plan=plan_command(details["plan"])))
    return MailContent(
        subject=_("{headline}: {game}", headline=headline, game=game_title(loaded, seat)),
        headline=headline,
        paragraphs=sentences,
        offers=details.get("offers", []),
        shows_table=loaded.game.started_at is not None,
        shows_guide=details.get("guide", False),
    )
