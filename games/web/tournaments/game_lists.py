"""The games that a tournament's pages list: those of one round, a ladder's challenges, and the visitor's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from games.models import Game, Pairing, Round
from games.text import _
from games.tournaments.loaded import LoadedTournament
from games.tournaments.results import Outcome, Scored, scored
from games.web.pagination import page_number

from .visit import Page, Visit

GAMES_A_PAGE = 24


class ListedSeat(NamedTuple):
    entrant: int
    score: int | None  # None without a game
    won: bool = False
    remark: str = ""


class ListedGame(NamedTuple):
    pairing: Pairing
    group: str
    seats: list[ListedSeat]
    mover: int | None  # the entrant whose turn it is


class RoundList(NamedTuple):
    round: Round | None  # None on a ladder, which lists all its challenges
    games: Page[ListedGame]


def current_round(loaded: LoadedTournament) -> Round | None:
    """Return the latest round that has begun, or else the first that is planned."""
    begun = [each for each in loaded.rounds if each.state != Round.State.PLANNED]
    return begun[-1] if begun else next(iter(loaded.rounds), None)


def round_list(visit: Visit, default: Round | None = None) -> RoundList | None:
    """Return a page of the round that the address asks for, with the visitor's own games first."""
    loaded, round_ = visit.loaded, default or current_round(visit.loaded)
    if round_ is None:
        return None
    if loaded.tournament.is_ladder:
        round_, pairings = None, sorted(loaded.pairings, key=lambda each: (bool(each.results), -each.round.number))
    else:
        if "round" in visit.request.GET:
            round_ = loaded.rows.rounds.get(page_number(visit.request, "round"), round_)
        pairings = sorted(loaded.pairings_in(round_), key=lambda each: visit.own_id not in each.entrants)
    page: Page[Any] = visit.page_of(pairings, GAMES_A_PAGE, "games")
    return RoundList(round_, replace(page, items=listed_games(loaded, page.items)))


def own_games(visit: Visit) -> list[ListedGame]:
    """Return the visitor's games that are being played, first those that wait for their move."""
    if not (visit.entrant and visit.entrant.playing):
        return []
    own = [each for each in visit.loaded.pairings if not each.results and visit.own_id in each.seated]
    return sorted(listed_games(visit.loaded, own), key=lambda each: each.mover != visit.own_id)


def listed_games(loaded: LoadedTournament, pairings: Sequence[Pairing]) -> list[ListedGame]:
    unscored = [each.game_id for each in pairings if each.game_id and not each.results]
    games = Game.objects.only("status", "mover", "points").in_bulk(unscored)
    return [_listed(loaded, each, games.get(each.game_id)) for each in pairings]


def _listed(loaded: LoadedTournament, pairing: Pairing, game: Game | None) -> ListedGame:
    mover = None
    if game:
        seats = [ListedSeat(*each) for each in zip(pairing.seated, game.points, strict=True)]
        mover = pairing.seated[game.mover] if game.running and game.mover is not None else None
    elif results := scored(pairing, loaded.tournament.table):
        seats = [_result(pairing, each) for each in results]
    else:
        remark = _("bye") if len(pairing.entrants) == 1 else ""
        seats = [ListedSeat(each, None, remark=remark) for each in pairing.entrants]
    return ListedGame(pairing, loaded.group_name(pairing.round.stage, pairing.group), seats, mover)


def _result(pairing: Pairing, result: Scored) -> ListedSeat:
    remarks: dict[str, str] = {
        Outcome.RESIGNED: _("forfeited") if pairing.correction else _("resigned"),
        Outcome.ABSENT: _("forfeited"),
        Outcome.LEFT: _("had left"),
        Outcome.BYE: _("bye") if len(pairing.entrants) == 1 else _("walkover"),
    }
    won, had_seat = result.counts and result.place == 1, pairing.game_id and result.entrant in pairing.seated
    # At a larger table the scores alone do not tell the places: a tie may be broken, or the result corrected.
    place = _("place {place}", place=result.place) if len(pairing.entrants) > 2 and not won else ""
    return ListedSeat(result.entrant, result.score if had_seat else None, won, remarks.get(result.outcome, place))
