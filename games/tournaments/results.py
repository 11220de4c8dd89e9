"""Derives a game's result from its history, and the place points that it is worth."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from games.core.loaded_game import LoadedGame
from games.engine import History, Resign, State
from games.engine import Move as EngineMove
from games.engine.ending import rank_key
from games.engine.modules import module_of
from games.engine.state import Ending
from games.models import Move, Pairing
from games.play.moves import PLAYER_SOURCES

MIN_STAND_IN_MOVES = 3  # so that one timeout in a game that ends early costs nothing


class Outcome(StrEnum):
    """How a player's part in a pairing ended. Only PLAYED and BYE earn points."""

    PLAYED = auto()
    RESIGNED = auto()
    ABSENT = auto()  # they forfeited on time, or the stand-in made most of their moves
    LEFT = auto()  # the tournament, before the deal
    BYE = auto()  # they had no rival, or every rival had left


class Result(NamedTuple):
    """One player's result. Pairings store it as a list, so the order of the fields never changes."""

    place: int
    score: int
    outcome: str
    acted: bool = False  # they moved or resigned by themselves
    had_turn: bool = False


class Scored(NamedTuple):
    """A result as it counts, after any correction."""

    entrant: int
    place: int
    points: float
    score: int
    outcome: str

    @property
    def counts(self) -> bool:
        return self.outcome in (Outcome.PLAYED, Outcome.BYE)


def results_of(loaded: LoadedGame) -> list[Result]:
    """Return each seat's result in a game that is over. Those who did not play it out share the last place."""
    history, sources = loaded.stored
    own, stand_in, forfeited = Counter[int | None](), Counter[int | None](), set()
    movers = set()
    for number in history.standing():
        entry, seat, source = history.entries[number - 1], history.actor(number), sources[number - 1]
        if not isinstance(entry, Resign) or entry.forfeit:  # a rival's resignation can end a turn before it is seen
            movers.add(history.states[number - 1].mover)
        if isinstance(entry, Resign) and entry.forfeit:
            forfeited.add(seat)
        elif isinstance(entry, EngineMove) and source == Move.Source.STAND_IN:
            stand_in[seat] += 1
        elif source in (*PLAYER_SOURCES, Move.Source.PLAN):
            own[seat] += 1

    def outcome(seat: int) -> Outcome:
        too_many = 1 if history.state.ending is Ending.CLOSED and not own[seat] else MIN_STAND_IN_MOVES
        if seat in forfeited or (stand_in[seat] > own[seat] and stand_in[seat] >= too_many):
            return Outcome.ABSENT
        return Outcome.RESIGNED if history.state.hands[seat].out else Outcome.PLAYED

    state = _state_that_counts(history)
    outcomes = [outcome(seat) for seat in range(len(state.hands))]
    keys = [_rank(history, state, seat) if each == Outcome.PLAYED else () for seat, each in enumerate(outcomes)]
    return [
        Result(
            1 + sum(other > key for other in keys),
            state.points[seat],
            outcomes[seat].value,
            own[seat] > 0,
            seat in movers,
        )
        for seat, key in enumerate(keys)
    ]


def pairing_results(pairing: Pairing, loaded: LoadedGame | None) -> list[Result]:
    """Return a result for each of the pairing's entrants, from its finished game or from the lack of one."""
    played = results_of(loaded) if loaded else [Result(1, 0, Outcome.BYE.value) for _each in pairing.seated]
    by_entrant = dict(zip(pairing.seated, played, strict=True))
    last = 1 + sum(result.outcome in (Outcome.PLAYED, Outcome.BYE) for result in played)
    return [by_entrant.get(entrant, Result(last, 0, Outcome.LEFT.value)) for entrant in pairing.entrants]


def scored(pairing: Pairing, table: int) -> list[Scored]:
    """Return what the pairing is worth to each of its entrants, or [] if it has no result yet."""
    results = [Result(*each) for each in pairing.results]
    if pairing.correction:
        results = _corrected(results, pairing.correction)
    places = [result.place for result in results]
    return [
        Scored(entrant, result.place, _place_points(result, places, table), result.score, result.outcome)
        for entrant, result in zip(pairing.entrants, results, strict=False)
    ]


def _state_that_counts(history: History) -> State:
    """Return the last position or, in a game that was closed, the last one in which all had had as many turns."""
    last = history.state
    if last.ending is not Ending.CLOSED or last._replace(ending=None).last_round:
        return last
    return next(state for number in (0, *history.standing()) if (state := history.states[number]).round == last.round)


def _rank(history: History, state: State, seat: int) -> tuple[int, ...]:
    if history.state.ending is Ending.CLOSED:
        hand = state.hands[seat]
        return module_of(state.rules).reached_goal(hand), hand.points, len(hand.cards)
    return rank_key(state, seat)


def _corrected(results: Sequence[Result], places: Sequence[int | None]) -> list[Result]:
    given = [place for place in places if place is not None]
    return [
        result._replace(place=len(given) + 1, outcome=Outcome.RESIGNED.value)
        if place is None
        else result._replace(place=1 + sum(other < place for other in given), outcome=Outcome.PLAYED.value)
        for result, place in zip(results, places, strict=True)
    ]


def _place_points(result: Result, places: Sequence[int], table: int) -> float:
    """Return a point for each rival beaten and half for each tie, scaled so that any table is worth a full one."""
    if result.outcome == Outcome.BYE:
        return table - 1
    if result.outcome != Outcome.PLAYED:
        return 0
    beaten, tied = sum(place > result.place for place in places), places.count(result.place) - 1
    return (beaten + tied / 2) * (table - 1) / (len(places) - 1)
