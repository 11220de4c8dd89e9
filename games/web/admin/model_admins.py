"""The admin's lists of mail, players and games, and their actions.

Each class names its fields explicitly, so a new database column stays hidden by default.
"""

import re
from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.recovery import resume_mail
from games.core import tokens
from games.core.declined import Declined
from games.core.transactions import atomic_write
from games.models import Game, Incident, IncomingMail, OutgoingMail, Player
from games.tournaments.operator_acts import NEUTRAL_NAME

from .site import site

_STRUCTURE_HEADERS = re.compile(
    rb"^(?:content-(?:type|transfer-encoding)|x-mailer|user-agent):[ -~]{0,200}", re.I | re.M
)


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Base class for an admin whose rows cannot be added, edited or deleted, except through its actions."""

    detail_fields: list[str] = []  # shown after the list's columns on a row's detail page
    show_full_result_count = False
    list_select_related = ["seat"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*self.list_display, *self.detail_fields]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the listed filters: others, typed into the URL, could reveal a hidden column bit by bit."""
        return lookup.removesuffix("__exact") in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def game(self, mail: IncomingMail | OutgoingMail) -> str:
        return str(mail.seat or "")


@admin.register(IncomingMail, site=site)
class IncomingMailAdmin(ReadOnlyAdmin):
    list_display = ["id", "received_at", "sender", "state", "outcome", "way", "game", "position"]
    detail_fields = ["size", "structure"]
    list_filter = ["state"]
    search_fields = ["sender"]
    actions = ["read_again"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[IncomingMail]:
        return super().get_queryset(request).defer("raw")

    def size(self, mail: IncomingMail) -> str:
        return f"{len(mail.raw):,} bytes; `splendor rawmail {mail.pk}` prints them" if mail.raw else "not kept"

    def structure(self, mail: IncomingMail) -> str:
        """Return the mail's MIME and client headers, with tokens masked, to help diagnose a parsing failure."""
        headers = b"\n".join(_STRUCTURE_HEADERS.findall(bytes(mail.raw)[:1_000_000])[:50]).decode()
        return re.sub(tokens.PATTERN, "…", headers, flags=re.IGNORECASE)

    @admin.action(description="Read the crashed ones again")
    def read_again(self, request: HttpRequest, mails: QuerySet[IncomingMail]) -> None:
        with atomic_write():
            crashed = mails.filter(state=IncomingMail.State.CRASHED, emptied=False)
            self.message_user(request, f"To be read again: {crashed.update(state=IncomingMail.State.WAITING)}")


@admin.register(OutgoingMail, site=site)
class OutgoingMailAdmin(ReadOnlyAdmin):
    list_display = ["id", "created_at", "kind", "to", "state", "fault", "outcome", "attempts", "game", "position"]
    detail_fields = ["channel", "cause", "due_at", "sent_at"]
    list_select_related = ["seat", "player"]
    list_filter = ["state", "fault", "channel"]
    search_fields = ["player__email"]
    actions = ["resend"]

    def to(self, mail: OutgoingMail) -> str:
        return mail.address or mail.player.email or ""

    @admin.action(description="Resend")
    def resend(self, request: HttpRequest, mails: QuerySet[OutgoingMail]) -> None:
        with atomic_write():
            reset = {"state": OutgoingMail.State.WAITING, "due_at": timezone.now(), "attempts": 0}
            reset |= {"outcome": "", "fault": ""}
            self.message_user(request, f"To be sent again: {mails.filter(emptied=False).update(**reset)}")


@admin.register(Player, site=site)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ["id", "name", "email", "language", "confirmed", "mail", "created_at"]
    list_select_related = []
    list_filter = ["mail"]
    search_fields = ["name", "email"]
    actions = ["mend"]

    # The method's name is the value that the admin's action form posts.
    @admin.action(description="Mail the bounced ones again")
    def mend(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        """Resume mail to players whose address bounced. Those who complained or unsubscribed must opt in again."""
        for player in players.filter(mail=Player.Mail.BOUNCED):
            with suppress(Declined):
                resume_mail(player)


@admin.register(Game, site=site)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["id", "title", "status", "module", "size", "position", "active_at", "deadline", "untold"]
    list_select_related = []
    list_filter = ["status", "untold"]
    search_fields = ["id", "title"]
    actions = ["clear_titles"]

    def module(self, game: Game) -> str:
        return str(game.rules.get("module", ""))

    @admin.action(description="Remove the titles")
    def clear_titles(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        """A tournament's game keeps a neutral title, since one without any is taken for an ordinary game."""
        with atomic_write():
            count = games.filter(pairing=None).exclude(title="").update(title="")
            count += games.exclude(pairing=None).exclude(title=NEUTRAL_NAME).update(title=NEUTRAL_NAME)
        self.message_user(request, f"Titles removed: {count}")


@admin.register(Incident, site=site)
class IncidentAdmin(ReadOnlyAdmin):
    list_display = ["id", "kind", "began_at", "ended_at", "detail"]
    list_select_related = []
    list_filter = ["kind"]
