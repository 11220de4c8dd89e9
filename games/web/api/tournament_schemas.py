"""The schemas of the API's bodies about tournaments. Like those in schemas.py, they are published in openapi.json."""

from datetime import datetime
from typing import Annotated, Literal

from ninja import Field, Schema
from pydantic import AwareDatetime, ConfigDict

from games.models.games import MAX_TITLE_LENGTH
from games.models.tournaments import MAX_REASON_LENGTH
from games.tournaments.options import Options

from .schemas import Rules, RulesName

Format = Literal["round-robin", "swiss", "ladder", "league"]
OnTimeout = Literal["stand-in", "forfeit", "nothing"]
EntrantId = Annotated[int, Field(ge=1, lt=2**63, description="As in the standings")]
Number = int | float


class GameOptions(Schema):
    rules: RulesName | Rules = "house"
    seconds_per_move: int = Options.seconds_per_move
    round_seconds: int | None = Field(
        None, description="How long a round lasts, from 86400. null: 14 days for each seat"
    )
    on_timeout: OnTimeout = "stand-in"
    skip_weekends: bool = False
    allows_undo: bool = True
    hints: bool = False


class NewTournament(GameOptions):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(max_length=MAX_TITLE_LENGTH, description="One line, with no link or address")
    format: Format
    plays: bool = Field(False, description="Whether you enter it yourself")
    starts_at: AwareDatetime | None = Field(None, description="null: once all have answered, or in 7 days")
    table: int = Options.table
    round_count: int | None = Field(None, description="null leaves it to the format. 1 plays a round robin at once")
    season_count: int | None = Field(None, description="Of a league. null: until an organiser ends it")
    division_size: int = Options.division_size
    promoted: int = Options.promoted


class Challenge(Schema):
    entrant: EntrantId


class Reason(Schema):
    model_config = ConfigDict(extra="forbid")

    reason: str = Field("", max_length=MAX_REASON_LENGTH, description="For the log, which members see")


class ChangedOptions(GameOptions, Reason):
    """Only the fields that are given change."""


class Extension(Reason):
    round: int = Field(ge=1)
    until: AwareDatetime


class Removal(Reason):
    entrant: EntrantId


class Correction(Reason):
    game: str = Field(pattern="^[a-z0-9]{1,20}$", description="Its ID")
    places: list[int | None] | None = Field(
        max_length=4, description="In the order of the game's `results`, null for a forfeit. null restores the result"
    )


class TournamentSummary(Schema):
    id: str
    url: str
    name: str
    state: Literal["open", "running", "finished"]
    format: Format
    table: int
    season: int | None = Field(description="null unless it is a league")
    starts_at: datetime = Field(description="When it began, or while it is open when it is due to")
    ended_at: datetime | None


class TournamentPage(Schema):
    tournaments: list[TournamentSummary]
    next_page: int | None


class Standing(Schema):
    place: int
    name: str
    points: Number
    games: int
    wins: int
    rivals_points: Number
    score_share: Number
    stage: int
    group: int
    group_place: int
    move: Literal["up", "down"] | None = Field(description="To another stage or division, if it ended like this")
    left: Literal["withdrawn", "removed", "absent"] | None
    entrant: int


class Round(Schema):
    number: int
    stage: int
    state: Literal["planned", "playing", "ended"]
    started_at: datetime | None
    ends_at: datetime | None


class Result(Schema):
    name: str
    place: int
    points: Number
    score: int
    outcome: Literal["played", "resigned", "absent", "left"]


class InRound(Schema):
    round: int
    stage: int
    group: int


class Bye(InRound):
    name: str
    points: Number


class Pairing(InRound):
    seats: list[str]


class TournamentGame(Pairing):
    id: str
    results: list[Result] | None = Field(description="null until it is over")
    corrected: bool


class OwnPart(Schema):
    club: str
    organiser: bool
    entrant: int | None
    state: Literal["asked", "declined", "waiting", "playing", "withdrawn", "removed", "absent"] | None
    can_challenge: list[int] = Field(description="Entrants, nearest first")


class Tournament(TournamentSummary):
    previous_season: str | None
    next_season: str | None
    round_count: int | None = Field(description="null while it is not known")
    winners: list[str]
    standings: list[Standing]
    rounds: list[Round]
    games: list[TournamentGame]
    byes: list[Bye]
    planned: list[Pairing]
    options: GameOptions
    you: OwnPart | None = Field(description="null unless you are a member of its club")


class Receipt(Schema):
    message: str


class LogLine(Schema):
    at: datetime
    kind: str
    text: str


class LogPage(Schema):
    log: list[LogLine]
    next_page: int | None
