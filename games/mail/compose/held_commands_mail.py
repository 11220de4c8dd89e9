"""Composes the question whether to carry out commands that reach the account and came from another address."""

from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.text import _, bidi_isolate, command_word, format_datetime, join_list

from .content import MailContent, content_for


@content_for.register
def confirm_commands(notice: kinds.ConfirmCommands, context: NoticeContext) -> MailContent | None:
    held = context.player.held_commands.filter(pk=notice.held, expires_at__gt=context.now).first()
    if held is None:
        return None
    yes, no, title = command_word("yes"), command_word("no"), _("Was this you?")
    lines = (f"{command_word(name)} {bidi_isolate(argument)}".strip() for name, argument in held.commands)
    commands = join_list(_("“{text}”", text=line) for line in lines)
    paragraphs = [
        {
            "elsewhere": _("An answer to this question came from another address, so it does not count."),
            "unclear": _("Your answer was no clear yes or no, so here is the question again."),
        }.get(notice.again, ""),
        _("A reply from {sender} asks for {commands}.", sender=held.sender, commands=commands)
        if held.sender
        else _("A reply that names no sender asks for {commands}.", commands=commands),
        _(
            "That reaches your whole account. To allow it, reply “{yes}” from {address} by {when}.",
            yes=yes,
            address=context.player.email,
            when=format_datetime(held.expires_at, context.player.zone),
        ),
        _(
            "If it was not you, someone has one of your mails. Reply “{no}”, and revoke your links in your settings.",
            no=no,
        ),
    ]
    if notice.last:
        paragraphs.append(_("For a day, any more such commands from other addresses are ignored without a question."))
    about = game_title(*context.game_and_seat) if context.seat else _("Splendor")
    subject = _("{headline}: {game}", headline=_("Please confirm"), game=about)
    return MailContent(subject, title, [each for each in paragraphs if each], [yes, no])
