"""Says where a tournament stands and what happens next, and what the visitor's own part in it is."""

from typing import NamedTuple

from django.utils import timezone

from games.core.declined import Declined
from games.models import Entrant, Round, Tournament
from games.text import _, format_datetime, format_day, ngettext
from games.tournaments import ladder
from games.tournaments.entries import entry_refusal, has_entered
from games.tournaments.starting import MAX_WAIT_FOR_PLAYERS, MIN_PLAYERS

from .game_lists import current_round
from .visit import Visit


class Status(NamedTuple):
    heading: str
    sentences: list[str]
    progress: tuple[int, int] | None = None  # how many of the round's games are over, and how many it has


class OwnPart(NamedTuple):
    sentence: str = ""
    can_enter: bool = False
    can_decline: bool = False
    can_withdraw: bool = False
    rivals: tuple[int, ...] = ()  # whom they can challenge


def status_of(visit: Visit) -> Status:
    tournament = visit.tournament
    if tournament.state == Tournament.State.OPEN:
        return Status(_("Open for entries"), _before_the_start(visit))
    if tournament.ended_at:
        day = format_day(tournament.ended_at.astimezone(visit.zone).date(), year=True)
        if not tournament.started_at:
            return Status(_("Called off"), [_("It was called off on {day}, before any game.", day=day)])
        return Status(_("Over, with no winner"), [_("It ended on {day}.", day=day)])
    if tournament.ending:
        return Status(
            _("Ending"), [_("It is ending. Unfinished games are settled as they stand, and everyone is told.")]
        )
    if tournament.is_ladder:
        count = sum(not each.ended_at for each in visit.loaded.rounds)
        playing = ngettext("{count} challenge is being played.", "{count} challenges are being played.", count)
        goes_on = _("The ladder goes on until an organiser ends it.")
        return Status(_("Under way"), [playing if count else _("No challenge is being played."), goes_on])
    return _in_a_round(visit)


def own_part(visit: Visit) -> OwnPart:
    tournament, entrant = visit.tournament, visit.entrant
    if not visit.is_member or tournament.ending or tournament.state == Tournament.State.FINISHED:
        return OwnPart()
    if entrant is None or not has_entered(entrant):
        return _outside(tournament, entrant)
    if entrant.state == Entrant.State.WAITING:
        waits = _("This season has begun, so you play in “{title}” from the next one.", title=tournament.name)
        return OwnPart(waits, can_withdraw=True)
    if tournament.state == Tournament.State.OPEN:
        return OwnPart(_("You are in. You get a mail when it begins."), can_withdraw=True)
    if not tournament.is_ladder:
        return OwnPart(can_withdraw=True)
    try:
        rivals = tuple(each.pk for each in ladder.challengeable(visit.loaded, entrant))
    except Declined as declined:
        return OwnPart(declined.message, can_withdraw=True)
    return OwnPart(_("Challenge a player above you, and the game begins at once."), can_withdraw=True, rivals=rivals)


def count_in(visit: Visit, state: Entrant.State) -> int:
    return sum(each.state == state for each in visit.loaded.entrants.values())


def _outside(tournament: Tournament, entrant: Entrant | None) -> OwnPart:
    if refusal := entry_refusal(tournament, entrant):
        return OwnPart(refusal)
    if tournament.state == Tournament.State.OPEN:
        is_asked = entrant is not None and entrant.state == Entrant.State.ASKED
        return OwnPart(_("Will you play?") if is_asked else _("You have not entered."), True, can_decline=is_asked)
    late: dict[str, str] = {
        Tournament.Format.SWISS: _("You can still enter, and play from the next round."),
        Tournament.Format.LADDER: _("You can enter at any time, on the lowest rung."),
        Tournament.Format.LEAGUE: _("You can enter now, and play from the next season."),
    }
    return OwnPart(late[tournament.format], can_enter=True)


def _before_the_start(visit: Visit) -> list[str]:
    tournament, asked = visit.tournament, count_in(visit, Entrant.State.ASKED)
    when, too_few = (
        format_datetime(tournament.starts_at, visit.zone),
        count_in(visit, Entrant.State.PLAYING) < MIN_PLAYERS,
    )
    if too_few and tournament.starts_at <= timezone.now():
        last = format_datetime(tournament.starts_at + MAX_WAIT_FOR_PLAYERS, visit.zone)
        return [_("It starts as soon as two players have entered, or is called off on {when}.", when=last)]
    if tournament.starts_when_answered:
        sentences = [_("It starts when all who were asked have answered, or else on {when}.", when=when)]
    else:
        sentences = [_("It starts on {when}.", when=when)]
    if asked and visit.is_member:
        sentences.append(ngettext("{count} person has yet to answer.", "{count} people have yet to answer.", asked))
    return [*sentences, *([_("It cannot start until two players have entered.")] if too_few else [])]


def _in_a_round(visit: Visit) -> Status:
    loaded, round_ = visit.loaded, current_round(visit.loaded)
    if round_ is None or round_.ends_at is None or round_.state == Round.State.ENDED:
        return Status(_("Under way"), [_("The players are being paired. Each gets a mail when their round begins.")])
    if count := loaded.round_count:
        heading = _("Round {number} of {count}", number=round_.number, count=count)
    else:
        heading = _("Round {round}", round=round_.number)
    if round_.state == Round.State.SETTLING:
        ends = _("The round's time is up, and its unfinished games are being settled.")
    else:
        ends = _(
            "It ends when all its games are over, or else on {when}.", when=format_datetime(round_.ends_at, visit.zone)
        )
    if round_.number != count:
        follows = _("Then the next round starts by itself.")
    elif loaded.tournament.has_next_season:
        follows = _("Then the season's winner is announced, and the next season opens.")
    else:
        follows = _("Then the winner is announced.")
    games = [each for each in loaded.pairings_in(round_) if each.game_id or (not each.results and each.entrants[1:])]
    return Status(heading, [ends, follows], (sum(bool(each.results) for each in games), len(games)) if games else None)
