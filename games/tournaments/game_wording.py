"""Words what a tournament means for one of its games: when it must end, and how it counts once it has."""

from copy import copy
from zoneinfo import ZoneInfo

from games.core.loaded_game import LoadedGame
from games.engine import Ending, winners
from games.models import Game, Pairing
from games.text import _, format_datetime, join_list
from games.text.events import outcome

from .goal_wording import city_comes_first
from .results import Outcome, Scored, pairing_results, scored


def pairing_of(game: Game) -> Pairing | None:
    """Return the game's pairing, with its round and tournament. An ordinary game costs no query."""
    if game.host_id or game.imported or not game.title:
        return None
    return Pairing.objects.select_related("round__tournament").filter(game=game).first()


def end_date_sentence(pairing: Pairing, zone: ZoneInfo) -> str:
    round_ = pairing.round
    assert round_.ends_at
    when = format_datetime(round_.ends_at, zone)
    if round_.tournament.is_ladder:
        return _("This ladder game must be over by {when}.", when=when)
    return _("Round {number} of the tournament ends on {when}.", number=round_.number, when=when)


def counted(pairing: Pairing, loaded: LoadedGame) -> list[Scored]:
    """Return how a finished game counts for each seat, whether or not a worker has scored it yet."""
    finished = copy(pairing)
    finished.results = pairing.results or pairing_results(pairing, loaded)
    by_entrant = {each.entrant: each for each in scored(finished, pairing.round.tournament.table)}
    return [by_entrant[entrant] for entrant in pairing.seated]


def outcome_sentences(loaded: LoadedGame, pairing: Pairing | None) -> list[str]:
    """Say why a game ended and who won it, and where its tournament counts it otherwise."""
    if pairing is None:
        return [outcome(loaded.state, loaded.names)]
    results, is_closed = counted(pairing, loaded), loaded.state.ending is Ending.CLOSED
    sentences = [_why_closed(loaded, pairing) if is_closed else outcome(loaded.state, loaded.names)]
    if pairing.correction:
        sentences.append(_("An organiser has corrected the result."))
    elif is_closed:
        sentences.append(_how_ranked(loaded))
    for name, result, hand in zip(loaded.names, results, loaded.state.hands, strict=True):
        if result.outcome == Outcome.ABSENT and not hand.out:
            sentences.append(_("{name} forfeits, because a stand-in made most of their moves.", name=name))
    first = [seat for seat, result in enumerate(results) if result.place == 1 and result.counts]
    if is_closed or first != list(winners(loaded.state)):
        sentences.append(_who_is_first([loaded.names[seat] for seat in first]))
    return sentences


def _why_closed(loaded: LoadedGame, pairing: Pairing) -> str:
    round_, ended_at = pairing.round, loaded.game.ended_at
    if all(seat.stand_in for seat in loaded.active_humans()):
        return outcome(loaded.state, loaded.names)
    if round_.tournament.ending and ended_at and round_.ends_at and ended_at < round_.ends_at:
        return _("The tournament was ended early, so this game was closed unfinished.")
    if round_.tournament.is_ladder:
        return _("The time for this challenge was up, so the game was closed unfinished.")
    return _("Round {number} of the tournament reached its end date, so this game was closed.", number=round_.number)


def _how_ranked(loaded: LoadedGame) -> str:
    if loaded.state._replace(ending=None).last_round:
        by_score = _("It is ranked by score, and then by who had bought more cards.")
        has_city = any(map(loaded.state.met, loaded.state.playing))
        return " ".join([by_score, *(city_comes_first(loaded.state.rules) if has_city else [])])
    return _("It is ranked by the scores when all had last had as many turns, and then by who had bought more cards.")


def _who_is_first(names: list[str]) -> str:
    if not names:
        return _("Nobody gets points for it.")
    if len(names) == 1:
        return _("It counts as a win for {name}.", name=names[0])
    return _("{names} share first place.", names=join_list(names))
