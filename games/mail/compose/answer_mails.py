"""Composes the answers to a player's mail, from the sentences that were stored when their commands ran."""

from dataclasses import replace

from games.engine.parsing import try_parse
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.play.plans import explain_dropped_plan
from games.text import _
from games.text.commands import plan_command

from .content import MailContent, content_for
from .lesson_mails import with_tip


@content_for.register
def answer(notice: kinds.Answer, context: NoticeContext) -> MailContent:
    headline = {
        kinds.Refusal: _("That did not work"),
        kinds.Help: _("How to play"),
        kinds.Board: _("The table"),
        kinds.ConfirmResignation: _("Resign?"),
    }[type(notice)]
    if not isinstance(notice, kinds.Refusal):
        return _answer_content(notice, context, headline, notice.sentences)
    if notice.offers and all(map(try_parse, notice.offers)):
        headline = _("Do you want this move?") if len(notice.offers) == 1 else _("Which move do you want?")
    # A reply to a refusal can pick an offer with a word; see `commands.questions`.
    return replace(
        _answer_content(notice, context, headline, notice.sentences),
        asks=bool(notice.offers) and context.game_and_seat[0].game.started_at is not None,
    )


@content_for.register
def receipt(notice: kinds.Receipt, context: NoticeContext) -> MailContent:
    if notice.void_plan:
        history = context.game_and_seat[0].history.until(context.row.position)
        return _answer_content(notice, context, _("That did not work"), explain_dropped_plan(history, notice.void_plan))
    plan = notice.plan if context.game_and_seat[1].plan else []  # it may be used up or dropped by now
    still_planned = [_("Still planned: “{plan}”", plan=plan_command(plan))] if plan else []
    headline = notice.headline or (_("Your plan was played") if notice.planned else _("Done"))
    return _answer_content(notice, context, headline, notice.sentences + still_planned)


def _answer_content(notice: kinds.Answer, context: NoticeContext, headline: str, sentences: list[str]) -> MailContent:
    loaded, seat = context.game_and_seat
    content = MailContent(
        subject=_("{headline}: {game}", headline=headline, game=game_title(loaded, seat)),
        headline=headline,
        paragraphs=sentences,
        offers=notice.offers,
        shows_table=loaded.game.started_at is not None,
        shows_guide=notice.guide,
    )
    return content if notice.offers and not isinstance(notice, kinds.Refusal) else with_tip(content, context)
