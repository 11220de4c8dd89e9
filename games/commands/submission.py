"""The types that every command handler works with: a submission (who sent the command) and its answer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import datetime

from games.core.declined import Declined
from games.engine.parsing import try_parse
from games.models import Member, Move, Player, Seat
from games.notices.kinds import Notice
from games.play.hints import Hint
from games.reader.moves.outcomes import Play
from games.reader.token_answers import move_asked_about

LEAVING = ("leave", "leave club")  # a member is asked before these cost them anything


@dataclass
class Answer:
    """Collects the reply to all the commands of one mail or form."""

    sentences: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)  # commands that are ready to send
    headline: str = ""  # of the mail, if it is no refusal
    refused: str = ""  # the code of the first refusal
    moved: bool = False
    guide: bool = False  # show the guide sheet
    page: str = ""  # the path of the page to which a command that was typed at a table leads
    table: bool = False  # show the table, even with no sentence
    asks_to_resign: bool = False
    rematch: bool = False
    refuses_vacation: bool = False

    @property
    def asks_for_a_token(self) -> bool:
        return move_asked_about([try_parse(offer) for offer in self.offers]) is not None

    def add(self, sentence: str) -> None:
        if sentence and sentence not in self.sentences:
            self.sentences.append(sentence)

    def refuse(self, declined: Declined) -> None:
        self.refused = self.refused or declined.code
        self.add(declined.message)
        self.offers += declined.offers


@dataclass
class AnswerToMember(Answer):
    """The answer to a member's mail. Its own fields are those of the notice `MemberAnswer`."""

    tournament: str = ""
    asks: str = ""
    shows: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.sentences or self.offers or self.shows)

    def show(self, part: str) -> None:
        if part not in self.shows:
            self.shows.append(part)


@dataclass(kw_only=True)
class AnySubmission(ABC):
    """What a seat's submission and a member's share, which is all that a command about the account needs."""

    replies_to: Notice | None = None  # the notice of the mail that it answers, if its reply address names one
    # Filled in by the commands
    answer: Answer = field(default_factory=Answer)
    carried_out: bool = False  # at least one command succeeded
    crashes: dict[str, str] = field(default_factory=dict)  # the type of each unexpected exception, by command

    @property
    @abstractmethod
    def player(self) -> Player: ...

    @property
    @abstractmethod
    def log_label(self) -> str: ...

    @property
    def by_mail(self) -> bool:
        return True

    @property
    def own_game(self) -> str:
        """The id of the game that the mail is about, or "" if it is about several or none."""
        return ""


@dataclass
class Submission(AnySubmission):
    """One mail, form or API call from a seat, with the results of its commands so far."""

    seat: Seat
    position: int  # at which the player saw the table
    source: Move.Source
    confirms_resignation: bool = False  # it answers the question "Do you really want to resign?"
    several_games: bool = False  # it replies to a digest, so `seat` is only that of the first game
    remarks_seen: int | None = None  # by a page; see `chat.say`
    by_link: bool = False  # from a page that was opened with the seat's link
    # Filled in by the commands
    play: Play | None = None  # the move that was read from its text
    hint: Hint | None = None
    as_member: "MemberSubmission | None" = None  # for the commands about the game's tournament

    @property
    def player(self) -> Player:
        assert self.seat.player is not None
        return self.seat.player

    @property
    def log_label(self) -> str:
        return f"seat={self.seat.pk}"

    @property
    def by_mail(self) -> bool:
        return self.source == Move.Source.MAIL

    @property
    def own_game(self) -> str:
        return "" if self.several_games else self.seat.game_id


@dataclass
class MemberSubmission(AnySubmission):
    """One mail from a member of a club, with the results of its commands so far."""

    member: Member
    sender: Player  # kept apart, since reloading the member would load a second copy of them
    mailed_at: datetime | None = None  # when the mail that it answers was written, if that is still known
    is_first_reply: bool = True  # to that mail
    # Filled in by the commands
    answer: AnswerToMember = field(default_factory=AnswerToMember, kw_only=True)
    confirms: str = ""  # the one of LEAVING to which it is a plain yes
    in_game: Submission | None = None  # the game that waits for a move, if the mail holds one

    @classmethod
    def about(cls, member: Member, tournament_id: str = "") -> "MemberSubmission":
        assert member.player is not None
        return cls(member, member.player, answer=AnswerToMember(tournament=tournament_id))

    @property
    def player(self) -> Player:
        return self.sender

    @property
    def log_label(self) -> str:
        return f"member={self.member.pk}"
