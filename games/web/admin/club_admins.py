"""The admin's lists of clubs and tournaments, and their actions. A club's link to join is a secret, and not shown."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games.core import links
from games.core.locks import lock_club
from games.core.transactions import atomic_write
from games.models import Club, Entrant, LogEntry, Member, Round, Tournament
from games.tournaments.operator_acts import NEUTRAL_NAME, end_for_operator, remove_name

from .model_admins import ReadOnlyAdmin
from .site import site

_BY_TOURNAMENT = ["=tournament__id", "tournament__name"]


@admin.register(Club, site=site)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ["id", "name", "created_at", "page"]
    list_select_related = []
    search_fields = ["id", "name"]
    ordering = ["-created_at"]
    actions = ["remove_names"]

    def page(self, club: Club) -> str:
        return _link(links.club(club.pk))

    @admin.action(description="Remove the names")
    def remove_names(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        with atomic_write():
            self.message_user(request, f"Names removed: {clubs.exclude(name=NEUTRAL_NAME).update(name=NEUTRAL_NAME)}")


@admin.register(Member, site=site)
class MemberAdmin(ReadOnlyAdmin):
    list_display = ["id", "club", "who", "email", "state", "organiser", "created_at", "joined_at"]
    detail_fields = ["held"]
    list_select_related = ["club", "player"]
    list_filter = ["state", "organiser"]
    search_fields = ["=club__id", "club__name", "player__name", "player__email", "address"]
    actions = ["make_organisers"]

    def who(self, member: Member) -> str:
        return member.name or (member.player.name if member.player else "")

    def email(self, member: Member) -> str:
        return (member.player.email if member.player else member.address) or ""

    @admin.action(description="Make the active ones organisers")
    def make_organisers(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        count, plain = 0, members.filter(state=Member.State.ACTIVE, organiser=False)
        for club_id in set(plain.values_list("club", flat=True)):
            with lock_club(club_id):
                count += plain.filter(club=club_id).update(organiser=True)
        self.message_user(request, f"New organisers: {count}")


@admin.register(Tournament, site=site)
class TournamentAdmin(ReadOnlyAdmin):
    list_display = ["id", "name", "club", "format", "season", "state", "due_at", "page"]
    detail_fields = ["table", "starts_at", "started_at", "ended_at", "ending", "rounds_ended", "round_seconds"]
    list_select_related = ["club"]
    list_filter = ["state", "format"]
    search_fields = ["id", "name", "=club__id", "club__name"]
    ordering = ["-created_at"]
    actions = ["end", "remove_names"]

    def page(self, tournament: Tournament) -> str:
        return _link(links.tournament(tournament.pk))

    @admin.action(description="End them for good, and tell their players")
    def end(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        unfinished = list(tournaments.exclude(state=Tournament.State.FINISHED))
        self.message_user(request, f"Ended: {sum(bool(end_for_operator(each.pk)) for each in unfinished)}")

    @admin.action(description="Remove the names, from their games too")
    def remove_names(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        named = list(tournaments.exclude(name=NEUTRAL_NAME))
        for tournament in named:
            remove_name(tournament.pk)
        self.message_user(request, f"Names removed: {len(named)}")


@admin.register(Entrant, site=site)
class EntrantAdmin(ReadOnlyAdmin):
    list_display = ["id", "tournament", "who", "state", "seed", "place"]
    list_select_related = ["tournament", "member__player"]
    list_filter = ["state"]
    search_fields = [*_BY_TOURNAMENT, "member__player__name", "member__player__email"]

    def who(self, entrant: Entrant) -> str:
        return entrant.member.name or (entrant.member.player.name if entrant.member.player else "")


@admin.register(Round, site=site)
class RoundAdmin(ReadOnlyAdmin):
    list_display = ["id", "tournament", "number", "state", "started_at", "ends_at", "ended_at", "had_grace"]
    list_select_related = ["tournament"]
    list_filter = ["state"]
    search_fields = _BY_TOURNAMENT


@admin.register(LogEntry, site=site)
class LogEntryAdmin(ReadOnlyAdmin):
    list_display = ["id", "at", "tournament", "kind", "organiser", "reason"]
    detail_fields = ["details"]
    list_select_related = ["tournament", "by__player"]
    list_filter = ["kind"]
    search_fields = [*_BY_TOURNAMENT, "reason"]
    actions = ["remove_reasons"]

    def organiser(self, entry: LogEntry) -> str:
        return entry.by.player.name if entry.by and entry.by.player else ""

    @admin.action(description="Remove the reasons")
    def remove_reasons(self, request: HttpRequest, entries: QuerySet[LogEntry]) -> None:
        with atomic_write():
            self.message_user(request, f"Reasons removed: {entries.exclude(reason='').update(reason='')}")


def _link(url: str) -> str:
    return format_html('<a href="{}">Open</a>', url)
