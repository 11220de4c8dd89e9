"""Drives a tournament: does whatever is due, one short transaction after another.

Each step is chosen from what is stored, so a repeated call does nothing and a killed worker loses nothing.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Min, Q
from django.utils import timezone

from games.core.loaded_game import LoadedGame
from games.core.locks import lock_club
from games.core.transactions import atomic_write, giving_way
from games.models import LogEntry, Pairing, Round, Tournament
from games.pairing import swiss

from . import dealing, finishing, settling, starting
from .loaded import reload
from .locks import lock_tournament
from .notifying import add_to_log
from .planning import PairRound, plan_rounds, players_of_next_plan

RETRY_AFTER = timedelta(seconds=30)  # if the worker dies or crashes
_UnlockedSteps = list[Callable[[], None]]


def on_game_finished(loaded: LoadedGame) -> None:
    if loaded.game.host_id is None:  # which spares most games the query
        for pk, club in Tournament.objects.filter(rounds__pairings__game=loaded.game).values_list("pk", "club"):
            with lock_club(club):  # before its tournament, as everywhere
                Tournament.objects.filter(pk=pk).update(due_at=timezone.now())


def advance(tournament_id: str, pair_round: PairRound = swiss.pair_round) -> None:
    """Do all that is due in a tournament, unless another worker has just taken it."""
    now = timezone.now()
    with atomic_write():
        if not Tournament.objects.filter(pk=tournament_id, due_at__lte=now).update(due_at=now + RETRY_AFTER):
            return
    while True:
        with giving_way(), lock_tournament(tournament_id) as tournament:
            steps = _step(tournament, timezone.now(), pair_round)
        if steps is None:
            return
        for step in steps:
            with giving_way():
                step()


def _step(tournament: Tournament, now: datetime, pair_round: PairRound) -> _UnlockedSteps | None:
    """Take one step in a locked tournament, and return any that need the lock released. None: nothing is due."""
    rounds = tournament.rounds.order_by("number")
    if tournament.state == Tournament.State.FINISHED:
        return _sleep(tournament, None)
    if tournament.state == Tournament.State.OPEN:
        until = starting.start_if_ready(tournament, now)
        return _sleep(tournament, until) if until else []
    if round_ := rounds.filter(state=Round.State.STARTING).first():
        dealing.deal_some(tournament, round_)
        return []
    if seats := settling.seats_to_resign(tournament):
        return [partial(settling.resign_seat, seat) for seat in seats]
    if finishing.score_some(tournament):
        return []
    under_way = rounds.filter(state__in=[Round.State.PLAYING, Round.State.SETTLING])
    if round_ := under_way.exclude(pairings__state=Pairing.State.PLAYING).first():
        finishing.end_round(tournament, round_)
        return []
    overdue = Q() if tournament.ending else Q(ends_at__lte=now) | Q(state=Round.State.SETTLING)
    if round_ := under_way.filter(overdue).first():
        return _settle(tournament, round_, now)
    if under_way.exists() or (tournament.is_ladder and not tournament.ending):
        return _sleep(tournament, under_way.aggregate(first=Min("ends_at"))["first"])
    return _go_on(tournament, pair_round)


def _settle(tournament: Tournament, round_: Round, now: datetime) -> _UnlockedSteps:
    games = list(settling.running_games(round_).values_list("pk", flat=True))
    if games and round_.state == Round.State.PLAYING:
        if not tournament.ending and settling.extend_if_held_up(tournament, round_, now):
            return []
        round_.state = Round.State.SETTLING
        round_.save(update_fields=["state"])
        add_to_log(tournament, LogEntry.Kind.SETTLED, round=round_.number, games=len(games))
    return [partial(settling.settle_game, game_id) for game_id in games]


def _go_on(tournament: Tournament, pair_round: PairRound) -> _UnlockedSteps:
    """With no round under way: begin the next, or plan more, or finish."""
    if tournament.ending or finishing.has_too_few(tournament):
        finishing.finish_early(tournament)
    elif round_ := tournament.rounds.filter(state=Round.State.PLANNED).order_by("number").first():
        dealing.begin_round(tournament, round_)
    elif len(players_of_next_plan(reload(tournament))) >= starting.MIN_PLAYERS:
        return [partial(plan_rounds, tournament.pk, pair_round)]
    else:
        finishing.finish_early(tournament)
    return []


def _sleep(tournament: Tournament, until: datetime | None) -> _UnlockedSteps | None:
    tournament.due_at = until
    tournament.save(update_fields=["due_at"])
    return None
