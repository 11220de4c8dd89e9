"""Sets a tournament up: in a club, together with a new club, or at the operator's word."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from games.clubs import enrolment, founding, invitations
from games.clubs.members import membership, require_organiser
from games.core.declined import Declined
from games.core.locks import lock_club
from games.core.rate_limits import RateLimit
from games.core.titles import clean_title
from games.core.transactions import atomic_write
from games.lobby.blocking import blocked_among
from games.models import Club, Entrant, LogEntry, Member, Player, Tournament
from games.notices import club_kinds
from games.roster.rows import Person
from games.text import _

from . import options as option_checks
from .notifying import add_to_log, notify
from .options import Options
from .starting import start

DEFAULT_TIME_TO_ENTER = timedelta(days=7)
MAX_TIME_TO_ENTER = timedelta(days=365)
MAX_UNFINISHED = 10  # in one club
CREATION_LIMIT = RateLimit("tournaments set up", 10, timedelta(days=1))


def create_tournament(
    club: Club,
    name: str,
    options: Options,
    *,
    by: Member | None,
    plays: bool = False,
    starts_at: datetime | None = None,
) -> Tournament:
    """Open a tournament for entries, and ask the club's members. `by` is None for the operator. Raises Declined."""
    with lock_club(club.pk):
        if by:
            require_organiser(by)
            option_checks.check_organisers_round(options.round_length)
            if not CREATION_LIMIT.consume(by.player_id):
                raise Declined(_("You can do that {most} times a day.", most=CREATION_LIMIT.limit), code="rate_limited")
        tournament = _create(club, name, options, by, starts_at)
        members = club.members.filter(state__in=[Member.State.ACTIVE, Member.State.INVITED]).select_related("player")
        asked = [member for member in members.order_by("pk") if member != by]
        own = [Entrant(tournament=tournament, member=by)] if by and plays else []
        Entrant.objects.bulk_create(
            [*own, *(Entrant(tournament=tournament, member=member, state=Entrant.State.ASKED) for member in asked)]
        )
        tournament.starts_when_answered = bool(asked) and starts_at is None
        tournament.save(update_fields=["starts_when_answered"])
        addresses = {each: each.player.email or "" for each in asked if each.active and each.player}
        blocked = blocked_among(addresses.values())
        mailed = (each for each, address in addresses.items() if address not in blocked)
        notify(mailed, partial(club_kinds.TournamentInvitation, tournament=tournament.pk))
    return tournament


def create_with_roster(
    founder: Player,
    name: str,
    options: Options,
    people: Sequence[Person],
    rivals: Sequence[Player] = (),
    *,
    plays: bool,
    starts_at: datetime | None = None,
    client: str,
    language: str = "",
) -> Tournament:
    """Found a club with one tournament, and invite these people to both. Raises Declined, and then stores nothing."""
    with atomic_write():
        club = founding.found_club(name, founder)
        organiser = membership(club.pk, founder)
        assert organiser
        tournament = create_tournament(club, name, options, by=organiser, plays=plays, starts_at=starts_at)
        if people or rivals:
            invitations.invite(organiser, people, rivals, client=client, language=language)
            tournament.starts_when_answered = starts_at is None
            tournament.save(update_fields=["starts_when_answered"])
    return tournament


def start_for_operator(
    name: str, options: Options, people: Sequence[Person], *, language: str = "en", organisers: Sequence[Person] = ()
) -> Tournament:
    """Found a club of these people with no invitation, and start their tournament. Raises Declined."""
    check_field(options, len(people))
    club = founding.found_club(name, None)
    members = enrolment.enrol(club, people, language)  # in many short transactions, so that it holds up no move
    enrolment.enrol(club, organisers, language, organiser=True)
    with lock_club(club.pk):
        tournament = _create(club, name, options, None, None)
        Entrant.objects.bulk_create(Entrant(tournament=tournament, member=member) for member in members)
        start(tournament)
    return tournament


def check_field(options: Options, players: int) -> None:
    """Raise Declined unless this many players can play exactly what the options ask for."""
    option_checks.check(options)
    if players < options.table:
        message = _("Tables of {table} need at least {table} players, not {count}.", table=options.table, count=players)
        raise Declined(message, code="too_few")


def _create(club: Club, name: str, options: Options, by: Member | None, starts_at: datetime | None) -> Tournament:
    option_checks.check(options)
    now, name = timezone.now(), clean_title(name)
    starts_at = starts_at or now + DEFAULT_TIME_TO_ENTER
    if not name:
        raise Declined(_("A name cannot be empty."), code="bad_title")
    if not now < starts_at <= now + MAX_TIME_TO_ENTER:
        raise Declined(_("Choose a start within the coming year."), code="bad_start")
    if club.tournaments.exclude(state=Tournament.State.FINISHED).count() >= MAX_UNFINISHED:
        raise Declined(_("A club has at most {most} tournaments at a time.", most=MAX_UNFINISHED), code="too_many")
    tournament = Tournament.objects.create(
        club=club, name=name, starts_at=starts_at, due_at=starts_at, **options.to_columns()
    )
    add_to_log(tournament, LogEntry.Kind.CREATED, by=by)
    return tournament
