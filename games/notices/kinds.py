"""One class for each kind of notice that a player can get.

An outbox row stores a notice as `kind` and `details`. Kinds and field names are therefore stored data and never change,
and a field that is added later needs a default. The text is composed only when the notice is sent.
"""

from dataclasses import MISSING, asdict, dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, Self, TypedDict

from games.core.tokens import Purpose

KINDS: dict[str, type["Notice"]] = {}  # by stored kind
MAX_DIGEST_GAMES = 30  # games that a digest names


@dataclass(frozen=True)
class Notice:
    """Base class of the notices. A subclass that passes `kind=` is registered in KINDS."""

    kind: ClassVar[str]  # also the value of the X-Splendor-Kind header
    calls_to_move: ClassVar[bool] = False  # it asks for a move, so it is dropped once the game has moved on
    reply_purpose: ClassVar[Purpose] = Purpose.REPLY  # of the token in its reply address

    def __init_subclass__(cls, kind: str = "") -> None:
        if kind:
            cls.kind, KINDS[kind] = kind, cls

    @classmethod
    def from_details(cls, details: dict[str, Any]) -> Self:
        return cls(**details)

    def to_details(self) -> dict[str, Any]:
        """Return the fields to store: those that differ from their default."""
        defaults = {f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(self)}
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}

    @property
    def fits_in_digest(self) -> bool:
        """Whether the daily digest says all that this notice would."""
        return self.calls_to_move

    @property
    def replaces_earlier_mail(self) -> bool:
        """Whether the player may have no other mail by which to move."""
        return False


# From the deal to the result


@dataclass(frozen=True)
class Start(Notice, kind="start"):
    """The game has begun, and another seat moves first."""


@dataclass(frozen=True)
class Turn(Notice, kind="turn"):
    """It is the player's turn. Delivering this starts their clock."""

    calls_to_move = True
    first: bool = False  # the seat's first notice of this game, so it carries the guide sheet
    void_plan: list[str] = field(default_factory=list)  # the choices of a plan that was dropped as illegal
    again: bool = False  # an earlier notice of this turn did not arrive, or its links no longer work
    answers_undo: bool = False  # the player's own mail took their move back, and their clock runs already
    had_plan: bool = False  # an undo dropped the player's plan

    @property
    def fits_in_digest(self) -> bool:
        return not (self.first or self.void_plan or self.again or self.answers_undo or self.had_plan)

    @property
    def replaces_earlier_mail(self) -> bool:
        return self.again or self.answers_undo


@dataclass(frozen=True)
class Reminder(Notice, kind="reminder"):
    """It is still the player's turn: the clock says so, or a rival has nudged them."""

    calls_to_move = True
    last: bool = False  # the clock will send no other
    nudged_by: int | None = None  # a seat number


class DigestGame(NamedTuple):
    """One game of a digest, as it stood when the digest was composed."""

    seat_id: int
    game_id: str
    position: int
    code: str


@dataclass(frozen=True)
class Digest(Notice, kind="digest"):
    """The daily list of games that wait for the player. Delivering this starts their clock in each."""

    games: list[DigestGame] = field(default_factory=list)  # stored just before the first attempt to send it

    @classmethod
    def from_details(cls, details: dict[str, Any]) -> Self:
        return cls([DigestGame(*game) for game in details.get("games", ())])

    @property
    def shown(self) -> list[DigestGame]:
        """The games that the mail names, and in which a reply to it can move."""
        return self.games[:MAX_DIGEST_GAMES]


@dataclass(frozen=True)
class Result(Notice, kind="result"):
    """The game is over."""


# What a rival or the clock has done


@dataclass(frozen=True)
class Timeout(Notice, kind="timeout"):
    """The player's time ran out. Unless they forfeited, the stand-in moved for them."""

    forfeit: bool = False
    seat_lost: bool = False  # the stand-in plays on until they come back


@dataclass(frozen=True)
class UndoRequest(Notice, kind="undo"):
    """A rival asks to take back a move."""

    reply_purpose = Purpose.NOTICE
    asker: int  # a seat number
    number: int  # the move's entry in the history, from 1


@dataclass(frozen=True)
class UndoDeclined(Notice, kind="undo-declined"):
    """A rival said no to the player's request for an undo."""

    by: int  # a seat number


@dataclass(frozen=True)
class Undone(Notice, kind="undone"):
    """A move was taken back, and it is not for the player to move now."""

    had_plan: bool = False  # the undo dropped the player's plan


@dataclass(frozen=True)
class Away(Notice, kind="away"):
    """A rival has gone on vacation."""

    who: int  # a seat number


@dataclass(frozen=True)
class Chat(Notice, kind="chat"):
    """Someone has chatted after the end of the game, when no turn notice is left to carry it."""


# Answers to a player's mail


@dataclass(frozen=True)
class Answer(Notice):
    """Base class of the answers. Their sentences are translated already, when the mail is processed."""

    sentences: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)  # commands that are ready to send
    guide: bool = False  # add the guide sheet
    headline: str = ""  # in place of its kind's own


@dataclass(frozen=True)
class Receipt(Answer, kind="receipt"):
    """A command was carried out, or the player's plan was played or dropped."""

    planned: bool = False  # the plan played a move
    plan: list[list[str]] = field(default_factory=list)  # what is left of it
    void_plan: list[str] = field(default_factory=list)  # the choices of a plan that was dropped as illegal


@dataclass(frozen=True)
class Refusal(Answer, kind="refusal"):
    """At least one command was not carried out. A reply can pick one of its offers with a word."""

    reply_purpose = Purpose.NOTICE

    @property
    def replaces_earlier_mail(self) -> bool:
        return True  # without it, the player believes that they have moved


@dataclass(frozen=True)
class Help(Answer, kind="help"):
    """The player asked for the guide sheet."""


@dataclass(frozen=True)
class Board(Answer, kind="board"):
    """The player asked to see the table."""


@dataclass(frozen=True)
class ConfirmResignation(Answer, kind="confirm"):
    """Asks whether the player really resigns. Only a reply to this notice can confirm it."""

    reply_purpose = Purpose.RESIGN


class GameReport(TypedDict):
    """What became of the lines for one game, in a reply to a digest."""

    seat_id: int
    code: str
    position: int  # for which the offers hold
    sentences: list[str]
    offers: list[str]


@dataclass(frozen=True)
class DigestAnswer(Answer, kind="digest-answer"):
    """Answers a reply to a digest about several games. A game with offers gets its own reply address."""

    reply_purpose = Purpose.DIGEST
    games: list[GameReport] = field(default_factory=list)
    refused: bool = False  # at least one line was not followed


@dataclass(frozen=True)
class ConfirmCommands(Notice, kind="confirm-account"):
    """Asks whether to carry out commands that reach the account and came from another address."""

    reply_purpose = Purpose.NOTICE
    held: str = ""  # the id of the HeldCommands
    again: str = ""  # why it is asked again: the answer was "unclear", or came from "elsewhere"
    last: bool = False  # no other is sent today


# Before the deal


@dataclass(frozen=True)
class Invitation(Notice, kind="invitation"):
    """Invites a player to a game, or asks a host to confirm the game that they requested by mail."""


@dataclass(frozen=True)
class Hosting(Notice, kind="hosting"):
    """Tells a host who has joined their open game so far, and a host who does not play what became of it."""

    news: str = ""  # of a seat, "came", "left" or "freed"; of the game, "started", "lapsed" or "ended"
    guest: int | None = None  # the id of the seat that came or left
    game: str = ""  # its id, if the host has no seat that the notice could be sent to


@dataclass(frozen=True)
class Cancelled(Notice, kind="cancelled"):
    """A game that the player had joined will not start."""


@dataclass(frozen=True)
class NewGameRefused(Notice, kind="no-game"):
    """A `new` by mail could not be set up."""

    why: str


# About the account


@dataclass(frozen=True)
class SignInLink(Notice, kind="sign-in"):
    """Carries a link that signs the player in."""

    link: str  # the id of a MailedLink


@dataclass(frozen=True)
class NewAddressLink(Notice, kind="new-address"):
    """Carries a link that confirms the player's new address."""

    link: str  # the id of a MailedLink


@dataclass(frozen=True)
class AddressChanged(Notice, kind="moved"):
    """Tells the old address that the account has a new one."""


@dataclass(frozen=True)
class ChannelTest(Notice):
    """Base class of the tests of a channel other than mail. They have no mail, and are not retried."""


@dataclass(frozen=True)
class WebhookTest(ChannelTest, kind="webhook-test"):
    """The player asked for a test of their webhook."""


@dataclass(frozen=True)
class PushTest(ChannelTest, kind="push-test"):
    """The player asked for a test of one of their devices."""

    device: int  # the id of a PushDevice


# After a recovery of the site


@dataclass(frozen=True)
class Restored(Notice, kind="restored"):
    """The site went back to a backup."""

    backup_at: str  # in ISO 8601


@dataclass(frozen=True)
class NewLinks(Notice, kind="new-links"):
    """The site has a new secret key, so every earlier link and reply address is dead."""
