"""Adds the lesson's words to the mails of a guided game, which are otherwise those of any game."""

from dataclasses import replace

from games.bots.lesson.script import STEPS
from games.core import links
from games.core.loaded_game import LoadedGame
from games.models import Seat
from games.notices.channel import NoticeContext
from games.text import _, command_word, move_command, separator
from games.text.events import outcome
from games.text.lesson import closing_words, tip_for

from .content import MailContent


def lesson_confirmation(seat: Seat) -> MailContent:
    """Ask whether the lesson is wanted, since the From of the mail that asked for it may be forged."""
    return MailContent(
        subject=_("Confirm your lesson in Splendor"),
        headline=_("Your first game"),
        paragraphs=[
            _("A mail from your address asked for the lesson. It begins when you confirm."),
            _("It takes about {count} mails. Each explains one rule, and has a move that you can tap.", count=STEPS),
            _("If you did not ask for it, you need do nothing."),
        ],
        offers=[command_word("confirm"), command_word("cancel")],
        button=(_("Play it in your browser"), links.invitation(seat)),
    )


def with_tip(content: MailContent, context: NoticeContext, *, as_headline: bool = False) -> MailContent:
    """Return the content with the lesson's tip and its move, if the mail shows a turn that still waits for them."""
    loaded, seat = context.game_and_seat
    if not (loaded.game.guided and loaded.mover is seat and context.row.position == loaded.game.position):
        return content
    tip = tip_for(loaded.history.view(seat.number), loaded.names)
    offers = [move_command(tip.move)]
    if content.offers not in ([], offers):  # the mail asks about another move
        return content
    advice = _("Tap the suggested move and send the mail that opens, or reply with any other.")
    return replace(
        content,
        headline=f" {separator()} ".join(filter(None, [tip.step, tip.title])) if as_headline else content.headline,
        paragraphs=[*content.paragraphs, tip.text, *([advice] if loaded.state.round == 1 else [])],
        offers=offers,
    )


def lesson_result(content: MailContent, loaded: LoadedGame) -> MailContent:
    """Turn the mail with a game's result into the end of the lesson, which offers a real game."""
    real_game = _(
        "For a real game against the easy bot, reply “{rematch}”. In it, “{hint}” suggests a move and says why.",
        rematch=command_word("rematch"),
        hint=command_word("hint"),
    )
    return replace(
        content,
        paragraphs=[outcome(loaded.state, loaded.names), closing_words(loaded.history.view(None)), real_game],
        button=None,
        extra_links=[(_("Invite your friends"), links.in_language(links.site("/new/")))],
    )
