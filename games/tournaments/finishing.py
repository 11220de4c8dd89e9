"""Scores a tournament's finished games, and ends its rounds and then the tournament itself."""

from functools import partial

from django.utils import timezone

from games.core import fast_queries
from games.core.loaded_game import load_game
from games.models import Entrant, Game, LogEntry, Pairing, Round, Tournament
from games.notices import club_kinds

from . import seasons
from .absence import entrants_to_drop
from .entries import take_out
from .loaded import reload
from .notifying import add_to_log, followers, members_among, notify
from .planning import players_of_next_plan
from .results import pairing_results
from .standings import final_places, winners
from .starting import MIN_PLAYERS

_GAMES_AT_ONCE = 10


def score_some(tournament: Tournament) -> bool:
    """Store the results of a few games that are over, and return whether there were any."""
    unscored = Pairing.objects.filter(round__tournament=tournament, state=Pairing.State.PLAYING)
    pairings = list(unscored.filter(game__status=Game.Status.FINISHED).order_by("game__ended_at")[:_GAMES_AT_ONCE])
    for pairing in pairings:
        assert pairing.game_id
        pairing.state, pairing.results = Pairing.State.SCORED, pairing_results(pairing, load_game(pairing.game_id))
        pairing.save(update_fields=["state", "results"])
    return bool(pairings)


def end_round(tournament: Tournament, round_: Round) -> None:
    """End a round whose pairings are all scored, and the tournament if that was its last. Then send the table."""
    loaded = reload(tournament)
    is_last = not tournament.is_ladder and round_.number == len(loaded.rounds) and not players_of_next_plan(loaded)
    if tournament.has_next_season or not is_last:
        for entrant in entrants_to_drop(loaded, round_, is_last):
            take_out(tournament, entrant, Entrant.State.ABSENT)
    tournament.rounds_ended += 1
    tournament.save(update_fields=["rounds_ended"])
    round_.state, round_.ended_at, round_.ended_as = Round.State.ENDED, timezone.now(), tournament.rounds_ended
    round_.save()
    if tournament.ending:
        return  # everyone is told once, when all its rounds have ended
    at_table = (each for each in loaded.pairings_in(round_)[0].entrants if loaded.entrants[each].playing)
    members = members_among(at_table) if tournament.is_ladder else followers(tournament)
    notify(members, partial(club_kinds.RoundEnd, tournament=tournament.pk, round=round_.number))
    if is_last:
        finish(tournament)


def finish_early(tournament: Tournament) -> None:
    """Finish a tournament that an organiser has ended, or that has too few players left, and tell everyone."""
    tournament.rounds.filter(state=Round.State.PLANNED).delete()
    if entry := tournament.log.filter(kind=LogEntry.Kind.ENDED).first():
        notify(followers(tournament), partial(club_kinds.TournamentNews, tournament=tournament.pk, entry=entry.pk))
    else:
        add_to_log(tournament, LogEntry.Kind.ENDED, tell=followers(tournament), too_few=True)
    finish(tournament)


def finish(tournament: Tournament) -> None:
    tournament.state, tournament.ended_at, tournament.due_at = Tournament.State.FINISHED, timezone.now(), None
    tournament.save()
    store_places(tournament)
    if tournament.has_next_season:
        seasons.open_next_season(tournament)


def store_places(tournament: Tournament) -> bool:
    """Copy the final places to the entrants, and return whether that changes who has won."""
    loaded = reload(tournament)
    places, before = final_places(loaded), winners(loaded)
    for entrant in loaded.entrants.values():
        entrant.place = places.get(entrant.pk)
        fast_queries.update(Entrant, {"id": entrant.pk}, place=entrant.place)
    return winners(loaded) != before


def has_too_few(tournament: Tournament) -> bool:
    return tournament.entrants.filter(state=Entrant.State.PLAYING).count() < MIN_PLAYERS
