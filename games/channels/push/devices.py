"""Adds, renews, tests and removes the devices of a player.

A device outlives the session in which it was added, so its browser has a cookie of its own. With that cookie it can
renew its subscription, and is recognised when someone signs out or in there.
"""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db.models import Q, QuerySet

from games.core.declined import Declined
from games.core.locks import lock_account, lock_players
from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write
from games.models import OutgoingMail, Player, PushDevice
from games.notices import kinds, outbox, push_first
from games.text import _

from . import crypto
from .device_names import browser_and_system
from .subscription import Subscription, require_public_host

COOKIE_NAME = "device"
MAX_DEVICES = 10
SUBSCRIBE_LIMIT = RateLimit("push subscriptions", 30, timedelta(hours=1))
TEST_LIMIT = RateLimit("push tests", 10, timedelta(hours=1))
_UNTRIED = {"tried_at": None, "trouble": "", "status": None, "failing_since": None}


def add_device(player: Player, subscription: Subscription, cookie: str, user_agent: str) -> str:
    """Add the browser that has this cookie, if any, and return the cookie that it gets. Raises Declined.

    A browser that is there already is updated, and one that was another player's is taken from them.
    """
    _check(player, subscription)
    same = PushDevice.objects.filter(Q(cookie_digest=_digest(cookie)) | _has_endpoint(subscription.endpoint))
    remove_devices(same.exclude(player=player))
    with lock_account(player):
        device = same.filter(player=player).first() or PushDevice(player=player)
        same.filter(player=player).exclude(pk=device.pk).delete()
        if device.pk is None and player.push_devices.count() >= MAX_DEVICES:
            raise Declined(_("You can have {most} devices. Remove one first.", most=MAX_DEVICES))
        if device.cookie_digest != _digest(cookie):  # never adopt a cookie that the client chose
            cookie = secrets.token_urlsafe(32)
        device.cookie_digest = _digest(cookie)
        device.browser, device.system = browser_and_system(user_agent)
        for name, value in _columns(subscription).items():
            setattr(device, name, value)
        device.save()
        player.has_push = True
        player.save(update_fields=["has_push"])
    return cookie


def find_device(cookie: str) -> PushDevice | None:
    """Return the device of the browser that has this cookie, with its player."""
    return _with_cookie(cookie).select_related("player").first()


def renew_subscription(device: PushDevice, subscription: Subscription) -> None:
    """Store the subscription that the device's browser has now, if it has changed. Raises Declined."""
    if subscription != tuple(getattr(device, name) for name in Subscription._fields):
        _check(device.player, subscription)
        with atomic_write():
            PushDevice.objects.filter(pk=device.pk).update(**_columns(subscription))


def forget_browser(cookie: str, *, endpoint: str = "", unless_of: Player | None = None) -> None:
    """Remove the device that has this cookie or address, unless it belongs to the given player."""
    found = _with_cookie(cookie)
    if endpoint:
        found |= PushDevice.objects.filter(_has_endpoint(endpoint))
    remove_devices(found.exclude(player=unless_of) if unless_of else found)


def remove_devices(devices: QuerySet[PushDevice]) -> None:
    """Remove these devices. Mail that waits for an answer to a push goes out once its player has none."""
    for player in Player.objects.filter(pk__in=devices.values("player")):
        with lock_players(player):
            devices.filter(player=player).delete()
            if not player.push_devices.exists():
                Player.objects.filter(pk=player.pk).update(has_push=False)
                push_first.release(player)


def send_test(player: Player, device_id: int) -> None:
    """Queue a test for one device, unless one is on its way. Raises Declined."""
    with lock_players(player):
        if not player.push_devices.filter(pk=device_id).exists():
            raise Declined(_("That device gets no notifications any more."))
        if device_id in being_tested(player):
            return
        if not TEST_LIMIT.consume(player.pk):
            raise Declined(_("You can send {most} tests an hour. Try again later.", most=TEST_LIMIT.limit))
        outbox.notify_player(player, kinds.PushTest(device_id), asked_for=True)


def being_tested(player: Player) -> set[int | None]:
    """Return the ids of the devices whose test is still waiting to be sent."""
    tests = OutgoingMail.objects.filter(player=player, kind=kinds.PushTest.kind, due_at__isnull=False)
    return set(tests.values_list("device", flat=True))


def _check(player: Player, subscription: Subscription) -> None:
    if not crypto.is_server_key(subscription.server_key):
        raise Declined(_("This page is out of date. Reload it and try again."))
    if not SUBSCRIBE_LIMIT.consume(player.pk):
        raise Declined(_("That is a lot of changes. Try again in an hour."), code="rate_limited")
    require_public_host(subscription)


def _columns(subscription: Subscription) -> dict[str, object]:
    return {**subscription._asdict(), "endpoint_digest": _digest(subscription.endpoint), **_UNTRIED}


def _with_cookie(cookie: str) -> QuerySet[PushDevice]:
    return PushDevice.objects.filter(cookie_digest=_digest(cookie)) if cookie else PushDevice.objects.none()


def _has_endpoint(endpoint: str) -> Q:
    return Q(endpoint_digest=_digest(endpoint))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
