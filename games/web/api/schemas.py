"""The schemas of the API's request and response bodies.

Class names, docstrings and field descriptions here are published in openapi.json.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import ConfigDict

from games.engine.parsing import MAX_MOVE_LENGTH
from games.models.games import DEFAULT_SECONDS_PER_MOVE, MAX_TITLE_LENGTH

Pile = Annotated[list[int], Field(description="Counts of white, blue, green, red, black and gold")]
RulesName = Literal[
    "house", "classic", "house+cities", "classic+cities", "house+posts", "classic+posts", "cities", "posts"
]


def _left_out_unless_set(description: str) -> Any:
    """Return a field that only some games have. The answers about all others lack its key."""
    return Field(None, description=description, exclude_if=lambda value: value is None)


class Problem(Schema):
    code: str
    message: str
    offers: list[str] = Field(description="Commands to send instead")


class Error(Schema):
    error: Problem


class Rules(Schema):
    nobles_dealt: int | None = Field(description="null: one more than there are players")
    reserve_limit: int | None
    gold_limit: int | None
    nobles_come_together: bool
    ties_are_shared: bool
    module: Literal["cities", "posts"] | None = _left_out_unless_set("Left out for the base game")


class NewGame(Schema):
    model_config = ConfigDict(extra="forbid")

    title: str = Field("", max_length=MAX_TITLE_LENGTH, description="One line, with no link or address")
    rules: RulesName | Rules = "house"
    invite: list[Annotated[str, Field(max_length=254)]] = Field([], max_length=4, description="Mail addresses")
    bots: list[Literal["easy", "medium", "hard", "master"]] = Field([], max_length=3)
    open_seats: int = Field(0, ge=0, le=4)
    host_plays: bool = Field(True, description="false: you take no seat, and see what a spectator sees")
    first_seat: Literal["in-order", "drawn", "guest"] = Field(
        "in-order", description="Who moves first: the first listed, a seat drawn from the seal, or the one after yours"
    )
    seconds_per_move: int | None = DEFAULT_SECONDS_PER_MOVE
    on_timeout: Literal["stand-in", "forfeit", "nothing"] = "stand-in"
    skip_weekends: bool = False
    rated: bool = False
    hints: bool = False
    public: bool = False


class NewMove(Schema):
    position: int = Field(ge=0, description="The `position` at which you saw the table")
    move: str = Field(max_length=MAX_MOVE_LENGTH, description="In any spelling that a mail may use")


class Summary(Schema):
    id: str
    url: str
    title: str = Field(description="Empty if the host gave none")
    status: Literal["open", "running", "finished", "cancelled"]
    position: int = Field(description="How many entries the history has")
    seat: int | None = Field(description="Yours, counted from 0; null only in a game that you host without playing")
    accepted: bool = Field(description="False for an invitation that you have not answered")
    your_turn: bool
    deadline: datetime | None
    players: list[str | None] = Field(description="By seat; null until an invitee has accepted")
    points: list[int]
    winners: list[int] = Field(description="With cities, a winner can have fewer points than a loser")


class Page(Schema):
    games: list[Summary]
    next_page: int | None


class Card(Schema):
    number: int | None = Field(description="null where it is face down; then only its level is given")
    level: int
    bonus: str | None = None
    points: int | None = None
    cost: Pile | None = None


class Noble(Schema):
    number: int
    points: int
    demand: Pile


class Hand(Schema):
    tokens: Pile
    bonuses: Pile
    cards: list[int]
    reserved: list[Card]
    nobles: list[int]
    points: int
    out: bool


class Demand(Schema):
    bonuses: Pile
    other: int = Field(description="Bonuses in any one colour that the city does not name")
    points: int
    nobles: int


class Objective(Schema):
    """A city or a trading post."""

    number: int
    demand: Demand
    gives: str | None = _left_out_unless_set("What a post gives, in words")
    met_by: list[int] = Field(description="The seats that meet the city, or hold the post")
    lacking: list[Demand] = Field(description="By seat: the part of the demand that it has yet to gain")


class View(Schema):
    round: int
    last_round: bool
    mover: int | None
    bank: Pile
    table: list[Card]
    decks: list[int] = Field(description="Cards left, by level")
    nobles: list[Noble]
    hands: list[Hand]
    cities: list[Objective] | None = _left_out_unless_set("Only in a game with that module")
    posts: list[Objective] | None = _left_out_unless_set("Only in a game with that module")


class Game(Summary):
    rules: Rules
    moves: list[str]
    view: View | None = Field(description="null until the game has begun")
    legal_moves: list[str] = Field(description="Empty unless it is your turn")
