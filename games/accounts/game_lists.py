"""A player's games, a page at a time. Each query starts from an index of their own seats, and replays nothing."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from django.db.models import Case, Count, F, Q, QuerySet, When

from games.core.loaded_game import LoadedGame
from games.models import Game, Player, Seat

PAGE = 20


class ListGroup(IntEnum):
    """In the order in which "My games" lists them."""

    YOUR_TURN = 0
    INVITED = 1
    THEIR_TURN = 2
    GATHERING = 3


@dataclass
class ListedGame:
    loaded: LoadedGame
    seat: Seat

    @property
    def game(self) -> Game:
        return self.loaded.game

    @property
    def standing(self) -> ListGroup:
        if self.game.running:
            return ListGroup.YOUR_TURN if self.game.mover == self.seat.number else ListGroup.THEIR_TURN
        return ListGroup.GATHERING if self.seat.accepted else ListGroup.INVITED

    @property
    def rivals(self) -> list[str]:
        """An invitee's name would tell that their address is known, so it shows only once they accept."""
        come = LoadedGame(
            self.game, [seat for seat in self.loaded.seats if seat.accepted and (seat.player or seat.bot)]
        )
        return [name for seat, name in zip(come.seats, come.names, strict=True) if seat.pk != self.seat.pk]

    def open_to(self, viewer: Player | None) -> bool:
        """Whether `viewer` may learn which game this is, and who played it."""
        return self.game.public or (viewer is not None and any(s.player_id == viewer.pk for s in self.loaded.seats))


class Page(NamedTuple):
    games: list[ListedGame]
    number: int  # from 1
    has_more: bool


class Totals(NamedTuple):
    played: int
    won: int


def active_games(player: Player, number: int = 1) -> Page:
    """Running and open games: those that wait for the player first, the most urgent at the top."""
    standing = Case(
        When(game__status=Game.Status.RUNNING, number=F("game__mover"), then=int(ListGroup.YOUR_TURN)),
        When(game__status=Game.Status.RUNNING, then=int(ListGroup.THEIR_TURN)),
        When(accepted=False, then=int(ListGroup.INVITED)),
        default=int(ListGroup.GATHERING),
    )
    seats = player.seats.filter(place=None, game__status__in=[Game.Status.RUNNING, Game.Status.OPEN])
    return page_of(seats.order_by(standing, F("game__deadline").asc(nulls_last=True), "-pk"), number, PAGE)


def finished_games(player: Player, number: int = 1, size: int = PAGE) -> Page:
    """The game that they joined last comes first: that order needs no sorting, however many there are."""
    return page_of(player.seats.filter(game__status=Game.Status.FINISHED).order_by("-pk"), number, size)


def totals(player: Player) -> Totals:
    return Totals(**player.seats.aggregate(played=Count("place"), won=Count("place", filter=Q(place=1))))


def page_of(seats: QuerySet[Seat], number: int, size: int) -> Page:
    found = list(seats.values_list("pk", "game_id")[(number - 1) * size : number * size + 1])
    tables: dict[str, LoadedGame] = {}
    at_tables = Seat.objects.filter(game_id__in=[game_id for _pk, game_id in found[:size]])
    for seat in at_tables.select_related("game", "player").order_by("number"):
        tables.setdefault(seat.game_id, LoadedGame(seat.game, [])).seats.append(seat)
    seated = {seat.pk: ListedGame(loaded, seat) for loaded in tables.values() for seat in loaded.seats}
    return Page([seated[pk] for pk, _game in found if pk in seated], number, len(found) > size)
