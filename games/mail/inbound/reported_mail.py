"""Finds the outbox row that a delivery report or a provider's event is about."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import chain

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.core.leases import LEASE_DURATION
from games.mail.parse import Report
from games.models import OutgoingMail, Player
from games.notices import kinds

from . import routing
from .routing import Route

State = OutgoingMail.State
_MAX_LOOKUPS = 10
_MAX_DIGESTS = 10
# A mail is marked as sent a moment after it has left, and other hosts give their time in whole seconds.
CLOCK_SLACK = timedelta(seconds=10)


def find_by_report(report: Report) -> OutgoingMail | None:
    """Return the mail whose Message-ID or reply address a report quotes."""
    by_id = map(routing.find_sent_mail, report.message_ids[:_MAX_LOOKUPS])
    routes = (routing.route_by_token(routing.tag_of(address) or "") for address in report.reply_to[:_MAX_LOOKUPS])
    by_route = (_find_by_route(route, report.written_at) for route in routes if route)
    return next(filter(None, chain(by_id, by_route)), None)


def find_by_provider_id(recipient: str, provider_id: str) -> OutgoingMail | None:
    """Return the mail to this address that the provider gave this id. Call this only for an authenticated event."""
    mails = OutgoingMail.objects.exclude(provider_id="").filter(provider_id=provider_id)
    return mails.filter(Q(player__email=recipient) | Q(address=recipient)).select_related("player").first()


def guess_by_time(player: Player, at: datetime | None, *, has_failed: bool) -> OutgoingMail | None:
    """Return the player's mail that an event with no known id is most likely about."""
    mails = player.mails.filter(channel=OutgoingMail.Channel.MAIL, address__in=("", player.email))
    if not has_failed:
        return _handed_over(mails.filter(state=State.SENT)).first()
    return _being_sent(mails) or _last_before(_handed_over(mails)[:_MAX_LOOKUPS], at.timestamp() if at else None)


def _find_by_route(route: Route, written_at: float | None) -> OutgoingMail | None:
    """Several mails about one position share a reply address. Prefer one that started a clock."""
    if route.member_id and route.notice_id:
        return OutgoingMail.objects.filter(player__memberships=route.member_id, pk=route.notice_id).first()
    if route.puzzle_player_id and route.notice_id:
        return OutgoingMail.objects.filter(player=route.puzzle_player_id, pk=route.notice_id).first()
    if route.seat_id is None:
        return None
    mails = OutgoingMail.objects.filter(player__seats=route.seat_id, channel=OutgoingMail.Channel.MAIL)
    if route.notice_id:
        return mails.filter(pk=route.notice_id).first()
    same_purpose = [name for name, kind in kinds.KINDS.items() if kind.reply_purpose is route.purpose]
    of_position = mails.filter(seat=route.seat_id, position=route.position, kind__in=same_purpose)
    digests = [
        digest
        for digest in _handed_over(mails.filter(kind=kinds.Digest.kind))[:_MAX_DIGESTS]
        if [(game.seat_id, game.position) for game in kinds.Digest.from_details(digest.details).shown]
        == [(route.seat_id, route.position)]
    ]
    turns = of_position.filter(kind=kinds.Turn.kind)
    return (
        _being_sent(turns)
        or _last_before([*digests, *_handed_over(turns)[:_MAX_LOOKUPS]], written_at)
        or _being_sent(of_position)
        or _last_before(_handed_over(of_position)[:_MAX_LOOKUPS], written_at)
    )


def _being_sent(mails: QuerySet[OutgoingMail]) -> OutgoingMail | None:
    """Return one that a worker has leased, a turn's first. A quick report can overtake that worker."""
    now = timezone.now()
    leased = mails.filter(state=State.WAITING, due_at__gt=now, due_at__lte=now + LEASE_DURATION, fault="")
    return leased.filter(kind=kinds.Turn.kind).first() or leased.first()


def _handed_over(mails: QuerySet[OutgoingMail]) -> QuerySet[OutgoingMail]:
    """Return the mails that were sent, newest first. Failed ones stay, or a repeated report would move to the next."""
    return mails.exclude(sent_at=None).order_by("-sent_at", "-pk")


def _last_before(mails: Iterable[OutgoingMail], at: float | None) -> OutgoingMail | None:
    """Return the last of these mails that was sent by Unix time `at`, or the first if all were sent later."""
    by_time = sorted(mails, key=lambda mail: (mail.sent_at, mail.pk))
    latest = math.inf if at is None else at + CLOCK_SLACK.total_seconds()
    earlier = [mail for mail in by_time if mail.sent_at and mail.sent_at.timestamp() <= latest]
    return earlier[-1] if earlier else next(iter(by_time), None)
