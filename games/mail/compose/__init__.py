"""From an occasion to the words of its mail. Each kind of mail is a function that returns a `Note`."""

from games.mail.send.channel import write

from . import accounts, answers, digest, game_events, lobby, turns  # noqa: F401  each registers its kinds
from .content import MailContent, NoticeContext, writes

__all__ = ["MailContent", "NoticeContext", "write", "writes"]
