"""What a mail says, before it is laid out as text and as HTML."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from games.core.loaded_game import LoadedGame
from games.models import OutgoingMail, Player, Seat


@dataclass
class NoticeContext:
    mail: OutgoingMail
    player: Player
    now: datetime
    loaded: LoadedGame | None = None
    seat: Seat | None = None

    # Filled in by the writing, for the outbox to note once the mail has gone
    remarks_shown: dict[int, int] = field(default_factory=dict)  # by seat id, the last one
    digested: list[LoadedGame] = field(default_factory=list)

    @property
    def at_table(self) -> tuple[LoadedGame, Seat]:
        assert self.loaded and self.seat
        return self.loaded, self.seat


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


Writer = Callable[[NoticeContext], MailContent | None]
WRITERS: dict[str, Writer] = {}


def writes(*kinds: str) -> Callable[[Writer], Writer]:
    """Marks the function that writes these kinds of mail. It returns None where nothing is left to say."""

    def register(writer: Writer) -> Writer:
        WRITERS.update(dict.fromkeys(kinds, writer))
        return writer

    return register
