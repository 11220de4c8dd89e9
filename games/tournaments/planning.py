"""Plans who meets whom: all rounds of a round robin's stage, or the next round of a Swiss.

The plan is worked out with nothing locked, and stored only if the tournament has not gained a round meanwhile.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.core import bulk
from games.models import Pairing, Tournament
from games.pairing import swiss
from games.pairing.groups import split_into_groups
from games.pairing.round_robin import in_rounds, round_robin

from . import seasons
from .loaded import LoadedTournament, load_tournament
from .locks import lock_tournament
from .options import Options
from .standings import UP, standings

PairRound = Callable[..., swiss.SwissRound]  # `swiss.pair_round`, or a function that runs it elsewhere


class Plan(NamedTuple):
    rounds: list[list[tuple[int, Sequence[int]]]]  # each pairing's group, and its entrants in seat order
    stage: int = 0
    advancing: int = 0
    round_count: int | None = None  # of a Swiss


def plan_rounds(tournament_id: str, pair_round: PairRound) -> None:
    """Store the next round or stage of a tournament that has no round left to play."""
    loaded = load_tournament(tournament_id)
    is_swiss = loaded.tournament.format == Tournament.Format.SWISS
    if len(players := players_of_next_plan(loaded)) < 2:
        return
    plan = _swiss_round(loaded, players, pair_round) if is_swiss else _stage(loaded, players)
    with lock_tournament(tournament_id) as tournament:
        if tournament.rounds.count() == len(loaded.rounds) and not tournament.ending:
            _store(tournament, plan, first_number=len(loaded.rounds) + 1)


def players_of_next_plan(loaded: LoadedTournament) -> list[int]:
    """Return those who go on once every planned round is over, best first. There are none after the last round."""
    rows = [row for row in standings(loaded) if not row.has_left]
    if not loaded.rounds:
        return [row.entrant for row in rows]
    if loaded.tournament.format == Tournament.Format.SWISS:
        return [row.entrant for row in rows] if len(loaded.rounds) != loaded.tournament.round_count else []
    last = loaded.rounds[-1]
    return [row.entrant for row in rows if last.advancing and row.stage == last.stage and row.move == UP]


def groups_of(options: Options, players: int) -> tuple[Sequence[Sequence[int]], int]:
    """Return the groups or divisions of so many seeds, and how many of each group go on to another stage."""
    if options.format == Tournament.Format.LEAGUE:
        return seasons.divisions(players, options.division_size, options.table), 0
    split = split_into_groups(players, options.table)
    return split.groups, split.advancing


def swiss_round_count(options: Options, players: int) -> int:
    return options.round_count or swiss.default_rounds(players, options.table)


def _stage(loaded: LoadedTournament, players: list[int]) -> Plan:
    options = Options.of(loaded.tournament)
    groups, advancing = groups_of(options, len(players))
    rounds: list[list[tuple[int, Sequence[int]]]] = []
    for group, seeds in enumerate(groups):
        for index, games in enumerate(in_rounds(round_robin(len(seeds), options.table), options.round_count)):
            if index == len(rounds):
                rounds.append([])
            rounds[index] += [(group, [players[seeds[each]] for each in game]) for game in games]
    return Plan(rounds, loaded.rounds[-1].stage + 1 if loaded.rounds else 0, advancing)


def _swiss_round(loaded: LoadedTournament, players: list[int], pair_round: PairRound) -> Plan:
    tournament = loaded.tournament
    round_count = swiss_round_count(Options.of(tournament), len(players))
    points = {row.entrant: row.points for row in standings(loaded)}
    played = [pairing.seated for pairing in loaded.pairings if len(pairing.seated) > 1]
    byes = [pairing.seated[0] for pairing in loaded.pairings if len(pairing.seated) == 1]
    paired = pair_round(players, points, played, byes, tournament.table, round_count - len(loaded.rounds) - 1)
    return Plan([[(0, each) for each in (*paired.tables, *((bye,) for bye in paired.byes))]], round_count=round_count)


def _store(tournament: Tournament, plan: Plan, first_number: int) -> None:
    if plan.round_count:
        tournament.round_count = plan.round_count
        tournament.save(update_fields=["round_count"])
    for number, pairings in enumerate(plan.rounds, first_number):
        round_ = tournament.rounds.create(number=number, stage=plan.stage, advancing=plan.advancing)
        rows = (Pairing(round=round_, group=group, entrants=list(entrants)) for group, entrants in pairings)
        Pairing.objects.bulk_create(rows, bulk.BATCH_SIZE)
