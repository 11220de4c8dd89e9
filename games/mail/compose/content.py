"""What a mail says, before it is rendered as text and HTML, and the function that gives that for any notice."""

from dataclasses import dataclass, field
from functools import singledispatch

from games.notices.channel import NoticeContext
from games.notices.kinds import Notice


@dataclass
class MailContent:
    subject: str
    headline: str
    paragraphs: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)  # commands to reply with
    button: tuple[str, str] | None = None  # label and URL
    small_print: list[tuple[str, str]] = field(default_factory=list)  # further labels and URLs
    shows_table: bool = False
    shows_guide: bool = False


@singledispatch
def content_for(notice: Notice, context: NoticeContext) -> MailContent | None:
    """Return the content of the notice's mail, or None if it has become pointless.

    Each kind of notice registers its own function with `@content_for.register`.
    """
    raise NotImplementedError(f"no mail is defined for {type(notice).__name__}")
