"""Checks that what a tournament stores of its results and places agrees with its games' histories."""

from collections.abc import Iterator

from games.core.loaded_game import load_game
from games.engine import BadSetup, BrokenHistory
from games.models import Pairing, Tournament
from games.tournaments.loaded import LoadedTournament, reload
from games.tournaments.results import pairing_results
from games.tournaments.standings import final_places

from .backup import read_snapshot


def audit_tournament(tournament_id: str) -> list[str]:
    """Return a sentence for each difference. The standings are derived from the results that this checks."""
    with read_snapshot():
        loaded = reload(Tournament.objects.get(pk=tournament_id))
        faults = [
            f"in round {pairing.round.number}, {fault}"
            for pairing in loaded.pairings
            for fault in _audit_pairing(loaded, pairing)
        ]
        return faults or list(_audit_totals(loaded))  # wrong results would make every place wrong


def _audit_pairing(loaded: LoadedTournament, pairing: Pairing) -> Iterator[str]:
    game = load_game(pairing.game_id) if pairing.game_id else None
    name = f"game {pairing.game_id}" if game else f"pairing {pairing.pk}"
    if not loaded.entrants.keys() >= set(pairing.entrants) >= set(pairing.seated):
        yield f"{name} has a player who was not paired"
        return
    if game:
        players = dict(loaded.tournament.entrants.filter(pk__in=pairing.seated).values_list("pk", "member__player"))
        if [seat.player_id for seat in game.seats] != [players[entrant] for entrant in pairing.seated]:
            yield f"{name} does not seat the players who were paired"
            return
    is_scored = pairing.state == Pairing.State.SCORED
    if is_scored and (game.game.running if game else len(pairing.seated) > 1):
        yield f"{name} has a result, but no finished game"
        return
    try:
        expected = [list(result) for result in pairing_results(pairing, game)] if is_scored else []
    except (BadSetup, BrokenHistory):
        yield f"{name} cannot be replayed"
        return
    if pairing.results != expected:
        yield f"the result of {name} is stored as {pairing.results}, and should be {expected}"
    if pairing.round.ended_as and not is_scored:
        yield f"{name} has no result, although the round has ended"
    logged = loaded.tournament.log.filter(details__pairing=pairing.pk).order_by("pk") if pairing.correction else None
    if logged is not None and ((last := logged.last()) is None or last.details["places"] != pairing.correction):
        yield f"{name} has a correction that is not in the log"


def _audit_totals(loaded: LoadedTournament) -> Iterator[str]:
    tournament = loaded.tournament
    order = sorted(each.ended_as for each in loaded.rounds if each.ended_as)
    if order != list(range(1, tournament.rounds_ended + 1)):
        yield f"{tournament.rounds_ended} rounds are counted as ended, but their order is {order}"
        return
    places = final_places(loaded) if tournament.state == Tournament.State.FINISHED else {}
    for entrant in loaded.entrants.values():
        if entrant.place != (place := places.get(entrant.pk)):
            yield f"the place of entrant {entrant.pk} is stored as {entrant.place}, and should be {place}"
