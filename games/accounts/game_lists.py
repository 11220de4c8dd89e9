"""Lists a player's games, a page at a time. The number of queries does not grow with the page."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from django.db.models import (
    Case,
    Count,
    DateTimeField,
    DurationField,
    Exists,
    ExpressionWrapper,
    F,
    IntegerField,
    OrderBy,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Value,
    When,
)
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from games.clocks.turn_clock import is_waiting
from games.core.loaded_game import LoadedGame, load_histories
from games.engine import Resign, spell
from games.models import Cancellation, Game, Move, Player, Seat

PAGE_SIZE = 20
_MAX_SEATS = 4


class ListGroup(IntEnum):
    """The groups of the "My games" page, in the order in which it lists them."""

    YOUR_TURN = 0
    INVITED = 1
    THEIR_TURN = 2
    NOT_BEGUN = 3
    LEFT = 4  # the player has resigned or forfeited, and the others play on


@dataclass
class ListedGame:
    """A game in a player's list, with that player's seat."""

    loaded: LoadedGame
    seat: Seat
    has_left: bool = False  # of a running game; only `active_games` finds this out

    @property
    def game(self) -> Game:
        return self.loaded.game

    @property
    def group(self) -> ListGroup:
        """The group of the "My games" page that this game belongs in."""
        if self.has_left:
            return ListGroup.LEFT
        if self.game.running:
            return ListGroup.YOUR_TURN if self.game.mover == self.seat.number else ListGroup.THEIR_TURN
        return ListGroup.NOT_BEGUN if self.seat.accepted else ListGroup.INVITED

    @property
    def deadline(self) -> datetime | None:
        """The mover's deadline while their clock runs. That of a clock which waits is only the latest it can be."""
        game, now = self.game, timezone.now()
        if self.has_left or not game.running or not game.seconds_per_move or is_waiting(game, now):
            return None
        return game.deadline

    @property
    def rivals(self) -> list[str]:
        """The names of the other players. An invitee is left out, as a name would reveal that they have an account."""
        joined = LoadedGame(
            self.game, [seat for seat in self.loaded.seats if seat.accepted and (seat.player or seat.bot)]
        )
        return [name for seat, name in zip(joined.seats, joined.names, strict=True) if seat.pk != self.seat.pk]

    def visible_to(self, viewer: Player | None) -> bool:
        """Return whether `viewer` may learn which game this is, and who played it."""
        return self.game.public or (viewer is not None and any(s.player_id == viewer.pk for s in self.loaded.seats))


class Page(NamedTuple):
    games: list[ListedGame]
    number: int  # from 1
    has_more: bool


class HostedPage(NamedTuple):
    games: list[LoadedGame]
    number: int  # from 1
    has_more: bool


class Totals(NamedTuple):
    played: int
    won: int


def active_games(player: Player, number: int = 1, size: int = PAGE_SIZE) -> Page:
    """Return a page of running and open games: those that wait for the player first, by deadline."""
    group = Case(
        When(game__status=Game.Status.RUNNING, number=F("game__mover"), then=int(ListGroup.YOUR_TURN)),
        When(_has_left(), then=int(ListGroup.LEFT)),
        When(game__status=Game.Status.RUNNING, then=int(ListGroup.THEIR_TURN)),
        When(accepted=False, then=int(ListGroup.INVITED)),
        default=int(ListGroup.NOT_BEGUN),
    )
    seats = player.seats.filter(place=None, game__status__in=[Game.Status.RUNNING, Game.Status.OPEN])
    ordered = seats.annotate(group=group).order_by("group", *_by_urgency())
    groups = dict(ordered.values_list("pk", "group")[_rows_of(number, size)])
    page = _page(list(groups), number, size)
    for listed in page.games:
        listed.has_left = groups[listed.seat.pk] == ListGroup.LEFT
    return page


def with_histories(page: Page) -> Page:
    """Load the histories of the page's running games in one query, for their rounds and last moves."""
    load_histories([listed.loaded for listed in page.games if listed.game.running])
    return page


def waiting_games(player: Player, other_than: str = "") -> "QuerySet[Seat, str]":
    """Return the ids of the games in which it is this player's turn, the most urgent first."""
    seats = player.seats.filter(place=None, number=F("game__mover")).exclude(game=other_than).order_by(*_by_urgency())
    return seats.values_list("game_id", flat=True)


def finished_games(player: Player, number: int = 1, size: int = PAGE_SIZE) -> Page:
    """Return a page of finished games, the last to end first."""
    seats = player.seats.filter(game__status=Game.Status.FINISHED)
    return page_of(seats.order_by("-game__ended_at", "-pk"), number, size)


def hosted_without_playing(player: Player) -> QuerySet[Game]:
    """Return the games that the player hosts and has no seat in, except those that only keep a former guest's seat."""
    placeholders = (Cancellation.Reason.LEFT, Cancellation.Reason.LEFT_OUT)
    return player.hosted.exclude(seats__player=player).exclude(cancellation__reason__in=placeholders)


def hosted_games(player: Player, number: int = 1, size: int = PAGE_SIZE) -> HostedPage:
    """Return a page of `hosted_without_playing`: the open games, then the running, then the last to end."""
    games = hosted_without_playing(player).exclude(status=Game.Status.CANCELLED)
    games = games.order_by(*(F(time).desc(nulls_first=True) for time in ("ended_at", "started_at", "created_at")), "pk")
    seats = Prefetch("seats", Seat.objects.select_related("player").order_by("number"))
    found = list(games.prefetch_related(seats)[_rows_of(number, size)])
    return HostedPage([LoadedGame(game, list(game.seats.all())) for game in found[:size]], number, len(found) > size)


def totals(player: Player) -> Totals:
    """Return how many games the player has played to a result, and how many they have won."""
    return Totals(**player.seats.aggregate(played=Count("place"), won=Count("place", filter=Q(place=1))))


def page_of(seats: QuerySet[Seat], number: int, size: int) -> Page:
    """Return page `number` of the games of these ordered seats, in two queries."""
    return _page(list(seats.values_list("pk", flat=True)[_rows_of(number, size)]), number, size)


def _by_urgency() -> tuple[OrderBy, str, str]:
    """Order by deadline, as if a clock that waits had just started, and then by how long a game has waited."""
    # On SQLite, Django multiplies only this type by a duration.
    seconds = Cast("game__seconds_per_move", IntegerField())
    per_move = ExpressionWrapper(seconds * timedelta(seconds=1), DurationField())
    deadline = Coalesce("game__deadline", Value(timezone.now()) + per_move, output_field=DateTimeField())
    return deadline.asc(nulls_last=True), "game__active_at", "pk"


def _rows_of(number: int, size: int) -> slice:
    """Return the rows of a page and one more, which tells whether another page follows."""
    return slice((number - 1) * size, number * size + 1)


def _page(seat_ids: list[int], number: int, size: int) -> Page:
    games: dict[str, LoadedGame] = {}
    all_seats = Seat.objects.filter(game_id__in=Seat.objects.filter(pk__in=seat_ids[:size]).values("game_id"))
    for seat in all_seats.select_related("game", "player").order_by("number"):
        games.setdefault(seat.game_id, LoadedGame(seat.game, [])).seats.append(seat)
    by_seat = {seat.pk: ListedGame(loaded, seat) for loaded in games.values() for seat in loaded.seats}
    return Page([by_seat[pk] for pk in seat_ids[:size] if pk in by_seat], number, len(seat_ids) > size)


def _has_left() -> Q:
    """Match the seats whose game's history holds their resignation, which no undo can take back.

    A game of two ends with it, so no such history is searched.
    """
    seats = Q()
    for number in range(_MAX_SEATS):
        spellings = [spell(Resign(number, forfeit)) for forfeit in (False, True)]
        seats |= Q(Exists(Move.objects.filter(game=OuterRef("game_id"), text__in=spellings)), number=number)
    return Q(game__size__gt=2) & seats
