"""Makes people members on the operator's word. It works in short transactions, since 1,000 may come at once."""

from collections.abc import Sequence

from django.utils import timezone

from games.accounts.address_confirmation import confirm_address
from games.core.bulk import batches
from games.core.locks import lock_club
from games.core.player_identity import default_name
from games.core.transactions import atomic_write, giving_way
from games.models import Club, Member, Player
from games.roster.rows import Person

from .listeners import MEMBER_JOINED_LISTENERS
from .member_states import State, activate, require_room

_BATCH_SIZE = 100


def enrol(club: Club, people: Sequence[Person], language: str = "en", organiser: bool = False) -> list[Member]:
    """Return a member for each address, in order, with a confirmed address and no invitation. Raises Declined.

    Organisers may join a full club, so that 1,000 players can have one who does not play.
    """
    members = []
    for batch in batches({person.address: person for person in people}.values(), _BATCH_SIZE):
        with giving_way(), atomic_write():
            players = _confirmed_players(batch, language)
            with lock_club(club.pk) as locked:
                members += _enrol_players(locked, players, organiser)
    return members


def _confirmed_players(people: list[Person], language: str) -> list[Player]:
    """A player who has an account keeps their own name and language."""
    names = {person.address: person.name for person in people}
    Player.objects.bulk_create((_new_player(person, language) for person in people), ignore_conflicts=True)
    found = {player.email or "": player for player in Player.objects.filter(email__in=names).order_by("pk")}
    for address, player in found.items():
        confirm_address(player, names[address])
    return [found[address] for address in names]


def _new_player(person: Person, language: str) -> Player:
    name = person.name or default_name(person.address)
    return Player(email=person.address, name=name, language=person.language or language, confirmed=True)


def _enrol_players(club: Club, players: list[Player], organiser: bool) -> list[Member]:
    rows = {member.player_id: member for member in club.members.filter(player__in=players)}
    if not organiser:
        require_room(club, len(players) - sum(row.state in (State.ACTIVE, State.INVITED) for row in rows.values()))
    for member in rows.values():
        _enrol_again(club, member, organiser)
    fields = {"club": club, "state": State.ACTIVE, "organiser": organiser, "joined_at": timezone.now()}
    for member in Member.objects.bulk_create(Member(player=each, **fields) for each in players if each.pk not in rows):
        rows[member.player_id] = member
        for listener in MEMBER_JOINED_LISTENERS:
            listener(member)
    return [rows[player.pk] for player in players]


def _enrol_again(club: Club, member: Member, organiser: bool) -> None:
    member.organiser |= organiser
    if member.active:
        member.save(update_fields=["organiser"])
    else:
        activate(club, member)
