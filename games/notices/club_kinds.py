"""The kinds of notice that go to a member of a club. As in kinds.py, their kinds and field names never change."""

from dataclasses import dataclass, field

from games.core.tokens import Purpose

from .kinds import ConfirmCommands, Notice


@dataclass(frozen=True)
class MemberNotice(Notice):
    """Base class of the notices whose reply address leads to a member, and not to a seat."""

    reply_purpose = Purpose.MEMBER
    member: int


@dataclass(frozen=True)
class ClubInvitation(MemberNotice, kind="club-invitation"):
    """Invites someone to a club, and so to its tournaments that take entries."""


@dataclass(frozen=True)
class ClubNews(MemberNotice, kind="club-news"):
    """Tells someone that they were removed from a club, or have become or ceased to be an organiser."""

    event: str  # "removed", "organiser", "successor" or "member"


@dataclass(frozen=True)
class TournamentNotice(MemberNotice):
    """Base class of the notices about one tournament."""

    tournament: str


@dataclass(frozen=True)
class TournamentInvitation(TournamentNotice, kind="entry"):
    """Asks a member whether they play in a new tournament."""


@dataclass(frozen=True)
class LadderPlace(TournamentNotice, kind="ladder"):
    """The member is on a ladder that has begun, and can challenge upward."""


@dataclass(frozen=True)
class RoundStart(TournamentNotice, kind="round"):
    """A round has begun. It takes the place of its games' start notices."""

    round: int  # its number


@dataclass(frozen=True)
class RoundEnd(TournamentNotice, kind="standings"):
    """A round has ended. After the last one it names the winner and, in a league, the next season."""

    round: int


@dataclass(frozen=True)
class TournamentNews(TournamentNotice, kind="tournament-news"):
    """Tells those whom it concerns of a line in the log, such as a removal, a new end date or a corrected result."""

    entry: int  # the id of the LogEntry


@dataclass(frozen=True)
class MemberAnswer(MemberNotice, kind="club-answer"):
    """Answers a member's mail. Its sentences are translated already, when that mail is processed."""

    tournament: str = ""
    sentences: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)  # commands that are ready to send
    headline: str = ""
    refused: bool = False
    asks: str = ""  # the command that a yes in reply to it means
    shows: list[str] = field(default_factory=list)  # any of "standings", "games" and "guide"


@dataclass(frozen=True)
class ConfirmMemberCommands(ConfirmCommands, MemberNotice, kind="confirm-member"):
    """The same question, about a reply to a member's mail."""

    reply_purpose = Purpose.MEMBER
    tournament: str = ""
