"""The kinds of notice that go to a member of a club. As in kinds.py, their kinds and field names never change."""

from dataclasses import dataclass

from .kinds import Notice


@dataclass(frozen=True)
class MemberNotice(Notice):
    """Base class of the notices whose reply address leads to a member, and not to a seat."""

    member: int


@dataclass(frozen=True)
class ClubInvitation(MemberNotice, kind="club-invitation"):
    """Invites someone to a club, and so to its tournaments that take entries."""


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
