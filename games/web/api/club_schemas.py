"""The schemas of the API's bodies about clubs. Like those in schemas.py, they are published in openapi.json."""

from typing import Literal

from ninja import Field, Schema
from pydantic import ConfigDict

from games.models.games import MAX_TITLE_LENGTH

from .tournament_schemas import TournamentSummary


class NewClub(Schema):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(max_length=MAX_TITLE_LENGTH, description="One line, with no link or address")


class NewInvitations(Schema):
    model_config = ConfigDict(extra="forbid")

    roster: str = Field(description="CSV, a To line, or one person a line")
    send: bool = Field(False, description="false: only say how the roster is read")


class ClubSummary(Schema):
    id: str
    url: str
    name: str
    role: Literal["organiser", "member", "invited"] | None = Field(description="Yours")


class Clubs(Schema):
    clubs: list[ClubSummary]


class ClubMember(Schema):
    name: str
    organiser: bool


class ClubRating(Schema):
    rank: int
    name: str
    rating: int
    games: int
    wins: int


class PastWinners(Schema):
    tournament: TournamentSummary
    names: list[str]


class Club(ClubSummary):
    join_url: str | None = Field(description="Whoever has it can join. null unless you are a member")
    members: list[ClubMember]
    ratings: list[ClubRating]
    tournaments: list[TournamentSummary] = Field(description="Those that are not over")
    past_winners: list[PastWinners]


class RosterPerson(Schema):
    line: int
    name: str
    address: str
    language: str = Field(description="Empty if the roster gave none")
    new: bool = Field(description="False if the club has invited this address before, or it is your own")


class BadRow(Schema):
    line: int
    text: str
    cause: str


class RosterReading(Schema):
    people: list[RosterPerson]
    bad_rows: list[BadRow]
    notes: list[str]
    message: str | None = Field(description="null unless `send` was true")
