"""The types that every command handler works with: `Submission` (who sent the command) and its `Answer`."""

from dataclasses import dataclass, field

from games.core.declined import Declined
from games.models import Move, Player, Seat
from games.notices.kinds import Notice
from games.play.hints import Hint
from games.reader.moves.outcomes import Play


@dataclass
class Answer:
    """Collects the reply to all the commands of one mail or form."""

    sentences: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)  # commands that are ready to send
    headline: str = ""  # of the mail, if it is no refusal
    refused: str = ""  # the code of the first refusal
    moved: bool = False
    guide: bool = False  # show the guide sheet
    table: bool = False  # show the table, even with no sentence
    asks_to_resign: bool = False
    rematch: bool = False
    refuses_vacation: bool = False

    def add(self, sentence: str) -> None:
        if sentence and sentence not in self.sentences:
            self.sentences.append(sentence)

    def refuse(self, declined: Declined) -> None:
        self.refused = self.refused or declined.code
        self.add(declined.message)
        self.offers += declined.offers


@dataclass
class Submission:
    """One mail, form or API call from a seat, with the results of its commands so far."""

    seat: Seat
    position: int  # at which the player saw the table
    source: Move.Source
    confirms_resignation: bool = False  # it answers the question "Do you really want to resign?"
    replies_to: Notice | None = None  # the notice of the mail that it answers, if that mail asked something
    several_games: bool = False  # it replies to a digest, so `seat` is only that of the first game
    remarks_seen: int | None = None  # by a page; see `chat.say`
    by_link: bool = False  # from a page that was opened with the seat's link
    # Filled in by the commands
    answer: Answer = field(default_factory=Answer)
    play: Play | None = None  # the move that was read from its text
    hint: Hint | None = None
    carried_out: bool = False  # at least one command succeeded
    crashes: dict[str, str] = field(default_factory=dict)  # the type of each unexpected exception, by command

    @property
    def player(self) -> Player:
        assert self.seat.player is not None
        return self.seat.player

    @property
    def by_mail(self) -> bool:
        return self.source == Move.Source.MAIL

    @property
    def own_game(self) -> str:
        """The id of the game that the mail is about, or "" if it is about several."""
        return "" if self.several_games else self.seat.game_id
