"""Challenges on a ladder: whom a player may challenge, and who else is seated at a larger table."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.models import Entrant, Member, Pairing, Round, Tournament
from games.text import _, join_list

from . import dealing
from .entries import require_of_club
from .loaded import LoadedTournament, reload
from .locks import lock_tournament, mark_due
from .standings import standings

REACH = 3  # players above, not counting those on vacation
MAX_GAMES_AT_ONCE = 2  # that others can draw a player into
WAIT_TO_CHALLENGE_AGAIN = timedelta(days=3)  # after a game with the same player
CHALLENGE_LIMIT = RateLimit("challenges", 10, timedelta(days=1))


def challengeable(loaded: LoadedTournament, entrant: Entrant) -> list[Entrant]:
    """Return those whom the entrant may challenge now, nearest first. Raises Declined if there is nobody."""
    reasons = _reach(loaded, entrant)
    if not reasons and _order(loaded)[0] != entrant.pk:
        raise Declined(_("Everyone above you is on vacation."), code="away")
    if not reasons:
        raise Declined(_("There is nobody above you to challenge."), code="top")
    if free := [loaded.entrants[rival] for rival, reason in reasons.items() if not reason]:
        return free
    raise Declined(" ".join(reasons.values()), code="busy")


def challenge(member: Member, tournament_id: str, entrant_id: int) -> str:
    """Start a game against a player above, and return the receipt. Raises Declined."""
    with lock_tournament(tournament_id) as tournament:
        require_of_club(member, tournament)
        loaded = reload(tournament)
        challenger = loaded.entrant_of(member.pk) or Entrant(state=Entrant.State.DECLINED)
        out_of_reach = _("You can challenge only the {count} players next above you.", count=REACH)
        if entrant_id in loaded.names and entrant_id in _on_vacation(loaded):
            out_of_reach = _("{name} is on vacation, and cannot be challenged.", name=loaded.names[entrant_id])
        if refusal := _reach(loaded, challenger).get(entrant_id, out_of_reach):
            raise Declined(refusal, code="cannot_challenge")
        if not CHALLENGE_LIMIT.consume(member.pk):
            raise Declined(_("You can do that {most} times a day.", most=CHALLENGE_LIMIT.limit), code="rate_limited")
        seated = _table(loaded, challenger.pk, entrant_id)
        round_ = Round(tournament=tournament, number=len(loaded.rounds) + 1, challenger=challenger)
        dealing.begin_round(tournament, round_)
        Pairing.objects.create(round=round_, entrants=seated)
        dealing.deal_some(tournament, round_)
        mark_due(tournament)
    rivals = join_list(loaded.names[each] for each in seated if each != challenger.pk)
    return _("Your game with {rivals} has begun.", rivals=rivals)


def _reach(loaded: LoadedTournament, entrant: Entrant) -> dict[int, str]:
    """Return those in the entrant's reach, nearest first, each with why they cannot be challenged now, or ""."""
    _require_free_to_challenge(loaded, entrant)
    order, away, games = _order(loaded), _on_vacation(loaded), _running_games(loaded)
    since = timezone.now() - WAIT_TO_CHALLENGE_AGAIN
    recent = (each for each in loaded.pairings if not each.round.ended_at or each.round.ended_at > since)
    met = {rival for pairing in recent if entrant.pk in pairing.entrants for rival in pairing.entrants}

    def reason(rival: int) -> str:
        name = loaded.names[rival]
        if rival in met:
            days = WAIT_TO_CHALLENGE_AGAIN.days
            return _("You can challenge {name} again {days} days after your game ends.", name=name, days=days)
        return _("{name} is in two ladder games already.", name=name) if games[rival] >= MAX_GAMES_AT_ONCE else ""

    above = [rival for rival in reversed(order[: order.index(entrant.pk)]) if rival not in away]
    return {rival: reason(rival) for rival in above[:REACH]}


def _require_free_to_challenge(loaded: LoadedTournament, entrant: Entrant) -> None:
    tournament = loaded.tournament
    if not tournament.is_ladder:
        raise Declined(_("Only a ladder has challenges."), code="no_ladder")
    if tournament.state == Tournament.State.OPEN:
        raise Declined(_("The ladder has not begun."), code="not_begun")
    if tournament.state == Tournament.State.FINISHED or tournament.ending:
        raise Declined(_("“{title}” is over.", title=loaded.title), code="over")
    if not entrant.playing:
        raise Declined(_("You are not playing in “{title}”.", title=loaded.title), code="not_playing")
    if any(each.challenger_id == entrant.pk and not each.ended_at for each in loaded.rounds):
        raise Declined(_("Your last challenge is still being played. Finish it first."), code="busy")
    if entrant.pk in _on_vacation(loaded):
        raise Declined(_("You are on vacation. End it before you challenge anyone."), code="away")


def _table(loaded: LoadedTournament, challenger: int, defender: int) -> list[int]:
    """Return the two, with the free players nearest to them at a larger table. The lowest rung moves first."""
    rungs = {entrant: rung for rung, entrant in enumerate(_order(loaded))}
    games, taken = _running_games(loaded), {challenger, defender, *_on_vacation(loaded)}
    top, bottom = rungs[defender] - REACH, rungs[challenger] + REACH
    free = [
        each
        for each, rung in rungs.items()
        if top <= rung <= bottom and each not in taken and games[each] < MAX_GAMES_AT_ONCE
    ]
    free.sort(key=lambda each: (abs(2 * rungs[each] - rungs[challenger] - rungs[defender]), -rungs[each]))
    return sorted([challenger, defender, *free[: loaded.tournament.table - 2]], key=lambda each: -rungs[each])


def _order(loaded: LoadedTournament) -> list[int]:
    return [row.entrant for row in standings(loaded)]


def _running_games(loaded: LoadedTournament) -> Counter[int]:
    return Counter(each for pairing in loaded.pairings if not pairing.results for each in pairing.entrants)


def _on_vacation(loaded: LoadedTournament) -> set[int]:
    away = loaded.tournament.entrants.filter(member__player__away_until__gt=timezone.now())
    return set(away.values_list("pk", flat=True))
