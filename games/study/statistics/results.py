"""A player's results by table size, seat and rival. The database counts them, so any number of games stays quick."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Case, CharField, Count, Exists, IntegerField, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Cast, Concat

from games.models import Game, Move, Player, Seat
from games.text.seat_names import seat_name

MAX_RIVALS = 12


@dataclass
class Results:
    """Counts of games. Against one rival, to win is to finish ahead of them, and to share is to finish level."""

    won: int = 0
    shared: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.shared + self.lost

    def add(self, won: int, shared: int, lost: int) -> None:
        self.won, self.shared, self.lost = self.won + won, self.shared + shared, self.lost + lost


class TableResults(NamedTuple):
    total: Results
    by_size: dict[int, Results]
    by_seat: dict[tuple[int, int], Results]  # by table size and seat number


class Rival(NamedTuple):
    name: str
    handle: str  # blank if they have no page
    results: Results


def counted_seats(player: Player) -> QuerySet[Seat]:
    """Return the player's seats in the games that count: those with a result, played unguided and from the start.

    A game is closed, with no places, once only bots are left in it. For a player who left it, that is a loss.
    """
    has_result = Q(place__isnull=False) | Q(_has_left(), game__status=Game.Status.FINISHED)
    return player.seats.filter(has_result, game__guided=False, game__continued_at=None)


def _has_left() -> Exists:
    """Tell, in a query of seats, whether the seat resigned or forfeited."""
    number = Cast(OuterRef("number"), CharField())
    resigned, forfeited = (Q(text=Concat(Value(f"{verb} seat "), number)) for verb in ("resign", "forfeit"))
    return Exists(Move.objects.filter(resigned | forfeited, game=OuterRef("game")))


def _rank() -> Case:
    """Give a seat's place. In a closed game, those who left are behind the others."""
    return Case(
        When(place__isnull=False, then="place"), When(_has_left(), then=2), default=1, output_field=IntegerField()
    )


def table_results(player: Player) -> TableResults:
    first = Q(place=1)
    other_first = Q(Exists(Seat.objects.filter(game=OuterRef("game"), place=1).exclude(pk=OuterRef("pk"))))
    rows = (
        counted_seats(player)
        .values_list("game__size", "number")
        .annotate(
            won=Count("pk", filter=first & ~other_first),
            shared=Count("pk", filter=first & other_first),
            lost=Count("pk", filter=~first),
        )
        .order_by("game__size", "number")
    )
    found = TableResults(Results(), {}, {})
    for size, number, *counts in rows:
        found.by_seat[size, number] = Results(*counts)
        found.by_size.setdefault(size, Results()).add(*counts)
        found.total.add(*counts)
    return found


def rival_results(player: Player) -> tuple[list[Rival], int]:
    """Return the rivals whom the player has met most often, and how many rivals there are in all.

    The bots of one level are one rival, and so are all players who have been erased.
    """
    own = counted_seats(player)
    own_seat = Seat.objects.filter(game=OuterRef("game"), player=player)
    own_rank = Subquery(own_seat.annotate(rank=_rank()).values("rank"))
    rows = (
        Seat.objects.filter(game__in=own.values("game"))
        .exclude(player=player)
        .alias(rank=_rank())
        .values_list("player", "bot", "player__email", "player__guest")
        .annotate(
            won=Count("pk", filter=Q(rank__gt=own_rank)),
            shared=Count("pk", filter=Q(rank=own_rank)),
            lost=Count("pk", filter=Q(rank__lt=own_rank)),
        )
    )
    by_rival: defaultdict[tuple[str, int], Results] = defaultdict(Results)
    for player_id, bot, address, is_guest, *counts in rows.iterator():
        by_rival[bot, player_id if address or is_guest else 0].add(*counts)
    most_met = sorted(by_rival, key=lambda rival: (-by_rival[rival].games, rival))[:MAX_RIVALS]
    people = Player.objects.in_bulk([player_id for _bot, player_id in most_met])
    return [_rival(people.get(player_id), bot, by_rival[bot, player_id]) for bot, player_id in most_met], len(by_rival)


def _rival(person: Player | None, bot: str, results: Results) -> Rival:
    return Rival(
        seat_name(person.name if person else "", bot), person.handle if person and person.email else "", results
    )
