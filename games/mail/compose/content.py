"""Defines MailContent, which is what a mail says before it is rendered, and `content_for`, which builds it."""

from dataclasses import dataclass, field
from functools import singledispatch
from typing import NamedTuple

from games.commands.command_table import HelpLine
from games.commands.standings import Table
from games.notices.channel import NoticeContext
from games.notices.kinds import Notice

from .guide_and_seal import Guide


class Score(NamedTuple):
    """One seat's line in a result."""

    place: int | None  # None in a game that was closed unfinished
    name: str
    points: int
    is_reader: bool
    has_left: bool


class ListedGame(NamedTuple):
    """One of the reader's games, in a mail that shows no table."""

    title: str
    facts: list[str]
    link: str  # to the reader's seat
    mailto: str  # asks for the table by mail
    seal: str


class Note(NamedTuple):
    """Small print under a heading."""

    title: str
    sentences: list[str]


@dataclass
class MailContent:
    subject: str
    headline: str
    paragraphs: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)  # commands to reply with
    asks: bool = False  # "yes" picks its only offer, and a number picks one of several
    button: tuple[str, str] | None = None  # label and URL
    extra_links: list[tuple[str, str]] = field(default_factory=list)  # labels and URLs, shown under the button
    place: str = ""  # in a result, the sentence that comes first
    scores: list[Score] = field(default_factory=list)  # these follow it
    shows_table: bool = False
    shows_guide: bool = False
    headers: dict[str, str] = field(default_factory=dict)
    # In the mail of a club
    subtitle: str = ""
    games: list[ListedGame] = field(default_factory=list)
    standings: list[Table] = field(default_factory=list)
    legend: list[str] = field(default_factory=list)  # explains the standings
    notes: list[Note] = field(default_factory=list)
    commands: list[HelpLine] = field(default_factory=list)
    guide: Guide | None = None


@singledispatch
def content_for(notice: Notice, context: NoticeContext) -> MailContent | None:
    """Return the content of the notice's mail, or None if it has become pointless.

    Each kind of notice registers its own function with `@content_for.register`.
    """
    raise NotImplementedError(f"no mail is defined for {type(notice).__name__}")
