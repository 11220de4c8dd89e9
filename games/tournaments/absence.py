"""Finds those who make no move for whole rounds, so that they can be warned and then taken out."""

from games.models import Entrant, Round, Vacation

from .loaded import LoadedTournament
from .results import Result

SILENT_ROUNDS_TO_DROP = 2


def entrants_to_drop(loaded: LoadedTournament, round_: Round, is_last: bool) -> list[Entrant]:
    """Return those who were silent in this round, which is ending, and in the one before it, if there is any."""
    needed = 1 if is_last and round_.number == 1 else SILENT_ROUNDS_TO_DROP
    found = []
    for entrant_id, by_round in _silence(loaded, round_).items():
        latest, entrant = list(by_round)[-needed:], loaded.entrants[entrant_id]
        if entrant.playing and round_ in latest and len(latest) == needed and all(map(by_round.get, latest)):
            found += [] if _was_away(entrant, latest[0]) else [entrant]
    return found


def has_last_chance(loaded: LoadedTournament, entrant: Entrant) -> bool:
    """Return whether the entrant is taken out if they are silent in one more round."""
    by_round = loaded.rows.derive("silence", lambda: _silence(loaded)).get(entrant.pk, {})
    round_, was_silent = next(reversed(by_round.items()), (None, False))
    return round_ is not None and was_silent and not _was_away(entrant, round_)


def _silence(loaded: LoadedTournament, ending: Round | None = None) -> dict[int, dict[Round, bool]]:
    """Return, by entrant and by each round in which they had a turn, whether they made no move in any game."""
    silent: dict[int, dict[Round, bool]] = {}
    for pairing in loaded.pairings:
        if pairing.game_id and (pairing.round.ended_as or pairing.round == ending):
            for entrant, stored in zip(pairing.entrants, pairing.results, strict=True):
                result, by_round = Result(*stored), silent.setdefault(entrant, {})
                if result.had_turn or result.acted:
                    by_round[pairing.round] = by_round.get(pairing.round, True) and not result.acted
    return silent


def _was_away(entrant: Entrant, since: Round) -> bool:
    return Vacation.objects.filter(player__memberships=entrant.member_id, ends__gt=since.started_at).exists()
