"""Enters members in a tournament and takes them out, at their own word or as they join and leave its club."""

from datetime import timedelta
from functools import partial

from django.db.models import Max

from games.clubs.members import require_member
from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.models import Club, Entrant, LogEntry, Member, Tournament
from games.notices import club_kinds
from games.text import _, format_datetime

from .loaded import title_of
from .locks import lock_tournament, mark_due
from .notifying import add_to_log, members_among, notify

State = Entrant.State
ENTRY_LIMIT = RateLimit("tournaments entered", 20, timedelta(days=1))
_LOG_KINDS = {
    State.WITHDRAWN: LogEntry.Kind.WITHDREW,
    State.REMOVED: LogEntry.Kind.REMOVED,
    State.ABSENT: LogEntry.Kind.ABSENT,
}


def takes_entries(tournament: Tournament) -> bool:
    """Return whether someone can still enter: a Swiss for its next round, and a league for its next season."""
    if tournament.state != Tournament.State.RUNNING or tournament.ending:
        return tournament.state == Tournament.State.OPEN
    if tournament.format == Tournament.Format.SWISS:
        return not tournament.rounds.filter(number=tournament.round_count or 0).exists()
    return tournament.is_ladder or tournament.has_next_season


def taking_entries(club: Club) -> list[Tournament]:
    return [tournament for tournament in _unfinished(club.pk) if takes_entries(tournament)]


def latest_season(tournament_id: str) -> str:
    """Return the id of a league's newest season, so that an answer to an older mail still counts."""
    while later := Tournament.objects.filter(previous=tournament_id).values_list("pk", flat=True).first():
        tournament_id = later
    return tournament_id


def enter(member: Member, tournament_id: str) -> str:
    """Enter the member, and return the receipt. Safe to repeat. Raises Declined."""
    with lock_tournament(latest_season(tournament_id)) as tournament:
        require_of_club(member, tournament)
        entrant = latest_entrant(member, tournament)
        if tournament.state == Tournament.State.FINISHED:
            raise Declined(_("“{title}” is over.", title=title_of(tournament)), code="over")
        if entrant is None or not has_entered(entrant):
            if refusal := entry_refusal(tournament, entrant):
                raise Declined(refusal, code="closed")
            if not ENTRY_LIMIT.consume(member.player_id):
                raise Declined(_("You can do that {most} times a day.", most=ENTRY_LIMIT.limit), code="rate_limited")
            entrant = _add(tournament, member, entrant)
    return _entry_receipt(tournament, member, entrant)


def entry_refusal(tournament: Tournament, entrant: Entrant | None) -> str:
    """Return why a member who is not in the tournament cannot enter it, or "". `entrant` is their latest row."""
    title = title_of(tournament)
    if entrant and entrant.state == State.REMOVED:
        return _("An organiser has removed you from “{title}”.", title=title)
    if not takes_entries(tournament):
        return _("“{title}” takes no more entries.", title=title)
    if entrant and entrant.seed is not None and tournament.format == Tournament.Format.SWISS:
        return _("You have left “{title}”, and cannot come back to it.", title=title)
    return ""


def withdraw(member: Member, tournament_id: str) -> str:
    """Take the member out, or record their no, and return the receipt. Safe to repeat. Raises Declined."""
    with lock_tournament(latest_season(tournament_id)) as tournament:
        require_of_club(member, tournament)
        title, entrant = title_of(tournament), latest_entrant(member, tournament)
        if tournament.state == Tournament.State.FINISHED:
            raise Declined(_("“{title}” is over.", title=title), code="over")
        if entrant and take_out(tournament, entrant, State.WITHDRAWN):
            return _("You have left “{title}”. Your results stand, and any unfinished game is resigned.", title=title)
    return _("You are not playing in “{title}”.", title=title)


def take_out(
    tournament: Tournament, entrant: Entrant, state: Entrant.State, by: Member | None = None, reason: str = ""
) -> bool:
    """Take an entrant out of a locked tournament, and return whether they had begun it. A worker ends their games."""
    if entrant.state not in (State.ASKED, State.WAITING, State.PLAYING):
        return False
    had_begun, had_entered = entrant.playing and entrant.seed is not None, entrant.state != State.ASKED
    entrant.state = state if had_begun or (had_entered and state == State.REMOVED) else State.DECLINED
    entrant.left_after = tournament.rounds_ended if had_begun else entrant.left_after
    entrant.save(update_fields=["state", "left_after"])
    if entrant.state != State.DECLINED:
        tell = () if state == State.WITHDRAWN else members_among([entrant.pk])
        add_to_log(tournament, _LOG_KINDS[state], by=by, reason=reason, tell=tell, entrant=entrant.pk)
    mark_due(tournament)
    return had_begun


def has_entered(entrant: Entrant | None) -> bool:
    return entrant is not None and entrant.state in (State.PLAYING, State.WAITING)


def latest_entrant(member: Member, tournament: Tournament) -> Entrant | None:
    return tournament.entrants.filter(member=member).order_by("pk").last()


def require_of_club(member: Member, tournament: Tournament) -> None:
    if member.club_id != tournament.club_id:
        raise Declined(_("You are not a member of this club."), code="not_member")
    require_member(member)


def on_members_invited(members: list[Member]) -> None:
    """Make each open tournament wait for the invitees' answers, at most until its start date."""
    for found in _unfinished(members[0].club_id):
        with lock_tournament(found.pk) as tournament:
            if tournament.state == Tournament.State.OPEN:
                earlier = tournament.entrants.filter(member__in=members)
                earlier.filter(state=State.DECLINED).update(state=State.ASKED)
                known = set(earlier.values_list("member", flat=True))
                asked = (Entrant(tournament=tournament, member=each, state=State.ASKED) for each in members)
                Entrant.objects.bulk_create(each for each in asked if each.member_id not in known)


def on_member_joined(member: Member) -> None:
    for found in _unfinished(member.club_id):
        with lock_tournament(found.pk) as tournament:
            entrant = latest_entrant(member, tournament)
            if not (has_entered(entrant) or entry_refusal(tournament, entrant)):
                _add(tournament, member, entrant)


def on_member_gone(member: Member, by: Member | None) -> None:
    for found in _unfinished(member.club_id):
        with lock_tournament(found.pk) as tournament:
            if entrant := latest_entrant(member, tournament):
                take_out(tournament, entrant, State.REMOVED if by else State.WITHDRAWN, by)


def _unfinished(club_id: str) -> list[Tournament]:
    unfinished = Tournament.objects.filter(club=club_id).exclude(state=Tournament.State.FINISHED)
    return list(unfinished.order_by("created_at", "pk"))


def _add(tournament: Tournament, member: Member, earlier: Entrant | None) -> Entrant:
    entrant = earlier if earlier and earlier.seed is None else Entrant(tournament=tournament, member=member)
    is_late = tournament.state == Tournament.State.RUNNING
    entrant.state = State.WAITING if is_late and tournament.format == Tournament.Format.LEAGUE else State.PLAYING
    if is_late and entrant.playing:
        entrant.seed = 1 + (tournament.entrants.aggregate(last=Max("seed"))["last"] or 0)
        entrant.entered_after = tournament.rounds_ended
    entrant.save()
    if entrant.seed is not None:
        add_to_log(tournament, LogEntry.Kind.ENTERED, entrant=entrant.pk)
        if tournament.is_ladder:
            notify(members_among([entrant.pk]), partial(club_kinds.LadderPlace, tournament=tournament.pk))
    mark_due(tournament)
    return entrant


def _entry_receipt(tournament: Tournament, member: Member, entrant: Entrant) -> str:
    title = title_of(tournament)
    if tournament.state == Tournament.State.OPEN:
        assert member.player
        when = format_datetime(tournament.starts_at, member.player.zone)
        return _("You are in “{title}”. It starts by {when}, if enough have entered.", title=title, when=when)
    if entrant.state == State.WAITING:
        return _("This season has begun, so you play in “{title}” from the next one.", title=tournament.name)
    if tournament.is_ladder:
        return _("You are on the ladder “{title}”.", title=title)
    return _("You are in “{title}”. You get a mail when your next round begins.", title=title)
