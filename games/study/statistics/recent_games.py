"""How a player's latest games went: the turns to 15 points or a city, the points from nobles, and the accuracy."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from games.engine import Deal, History
from games.engine.cards import NOBLES
from games.engine.modules import module_of
from games.engine.state import Ending
from games.models import Game, Move, Player, Seat

from .results import counted_seats

MAX_RECENT_GAMES = 50  # each is replayed


class Figure(NamedTuple):
    """One number about one game."""

    game_id: str
    ended_at: datetime
    value: int


class RecentPlay(NamedTuple):
    turns_to_goal: list[Figure]  # oldest first; only of the games in which the player reached 15 points
    noble_points: list[int]  # only of the games that they played until somebody had 15
    all_points: int  # in those same games
    turns_to_city: list[Figure]  # a game of Cities counts here alone, if the player met one
    played_cities: bool


def recent_play(player: Player) -> RecentPlay:
    seats = list(_newest_first(player).select_related("game")[:MAX_RECENT_GAMES])[::-1]
    entries = defaultdict(list)
    moves = Move.objects.filter(game__in=[seat.game_id for seat in seats]).order_by("game_id", "position")
    for game_id, text in moves.values_list("game", "text"):
        entries[game_id].append(text)
    turns_to_goal: list[Figure] = []
    turns_to_city: list[Figure] = []
    noble_points, all_points = [], 0
    for seat in seats:
        game = seat.game
        # Not through `load_histories`, whose cache would drop running games for these.
        history = History.begin(game.rule_set, game.size, Deal.from_data(game.deal)).replay(entries[game.pk])
        if game.ended_at and (turns := _turns_to_goal(history, seat.number)):
            (turns_to_city if _has_cities(game) else turns_to_goal).append(Figure(game.pk, game.ended_at, turns))
        hand = history.state.hands[seat.number]
        if history.state.ending == Ending.POINTS and not hand.out:
            noble_points.append(sum(NOBLES[noble].points for noble in hand.nobles))
            all_points += hand.points
    played_cities = any(_has_cities(seat.game) for seat in seats)
    return RecentPlay(turns_to_goal, noble_points, all_points, turns_to_city, played_cities)


def _has_cities(game: Game) -> bool:
    return game.rule_set.module == "cities"


def recent_accuracy(player: Player) -> list[Figure]:
    """Return the player's accuracy in their latest reviewed games, oldest first."""
    reviewed = _newest_first(player).filter(game__review__findings__has_key="accuracy")
    rows = reviewed.values_list("game", "game__ended_at", "number", "game__review__findings__accuracy")
    return [
        Figure(game_id, ended_at, round(by_seat[number]))
        for game_id, ended_at, number, by_seat in list(rows[:MAX_RECENT_GAMES])[::-1]
        if ended_at and by_seat[number] is not None  # null if the seat made no move of its own
    ]


def _newest_first(player: Player) -> QuerySet[Seat]:
    return counted_seats(player).order_by("-game__ended_at", "-pk")


def _turns_to_goal(history: History, seat: int) -> int | None:
    """Return the round of the move that brought the seat to its goal. A seat has one turn in each round."""
    module = module_of(history.state.rules)
    reached = (number for number in history.standing() if module.reached_goal(history.states[number].hands[seat]))
    return next((history.states[number - 1].round for number in reached), None)
