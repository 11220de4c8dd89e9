"""Begins a round: deals its games, a few in each transaction, and tells each player once all of theirs are dealt."""

from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from games.core.loaded_game import LoadedGame
from games.models import Entrant, Pairing, Round, Seat, Tournament
from games.notices import club_kinds
from games.play.game_start import create_game, start_game

from .notifying import members_among, notify
from .options import GAME_FIELDS
from .results import pairing_results

PAIRINGS_AT_ONCE = 10


def begin_round(tournament: Tournament, round_: Round) -> None:
    now = timezone.now()
    round_.state, round_.started_at = Round.State.STARTING, now
    round_.ends_at = now + timedelta(seconds=tournament.round_seconds)
    round_.save()


def deal_some(tournament: Tournament, round_: Round) -> None:
    """Deal the next few games of a round that is starting. The tournament must be locked."""
    waiting = round_.pairings.filter(state=Pairing.State.WAITING)
    pairings = list(waiting.order_by("pk")[:PAIRINGS_AT_ONCE])
    ids = {entrant for pairing in pairings for entrant in pairing.entrants}
    playing = Entrant.objects.filter(state=Entrant.State.PLAYING).select_related("member__player").in_bulk(ids)
    games = [_create_game(tournament, pairing, playing) for pairing in pairings]
    of_groups = waiting.filter(group__in={pairing.group for pairing in pairings})
    ready = playing.keys() - _entrants_in(of_groups)
    is_dealt = not waiting.exists()
    if is_dealt and tournament.format in (Tournament.Format.ROUND_ROBIN, Tournament.Format.LEAGUE):
        ready |= _resting(tournament, round_)
    notify(members_among(ready), partial(club_kinds.RoundStart, tournament=tournament.pk, round=round_.number))
    for loaded in filter(None, games):  # last, so that the round's mail is queued before the first turn's
        start_game(loaded, announce=False)
    if is_dealt:
        round_.state = Round.State.PLAYING
        round_.save(update_fields=["state"])


def _resting(tournament: Tournament, round_: Round) -> set[int]:
    """Return those who play in this round's stage, but have no game in the round."""
    of_stage = Pairing.objects.filter(round__tournament=tournament, round__stage=round_.stage)
    playing = set(tournament.entrants.filter(state=Entrant.State.PLAYING).values_list("pk", flat=True))
    return (playing & _entrants_in(of_stage)) - _entrants_in(round_.pairings.all())


def _entrants_in(pairings: QuerySet[Pairing]) -> set[int]:
    return {entrant for each in pairings.values_list("entrants", flat=True) for entrant in each}


def _create_game(tournament: Tournament, pairing: Pairing, playing: dict[int, Entrant]) -> LoadedGame | None:
    """Create the pairing's game, or score it as a bye if fewer than two of its entrants still play."""
    pairing.seated = [entrant for entrant in pairing.entrants if entrant in playing]
    if len(pairing.seated) < 2:
        pairing.state, pairing.results = Pairing.State.SCORED, pairing_results(pairing, None)
        pairing.save()
        return None
    seats = [Seat(player=playing[entrant].member.player) for entrant in pairing.seated]
    options = {name: getattr(tournament, name) for name in GAME_FIELDS}
    loaded = create_game(tournament.rule_set, seats, title=tournament.name, rated=not tournament.hints, **options)
    pairing.state, pairing.game = Pairing.State.PLAYING, loaded.game
    pairing.save()
    return loaded
