"""The push channel, which sends turns, reminders, timeouts and results to each of a player's devices."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet

from games.channels.http.client import post
from games.channels.http.errors import Failure, NotDelivered
from games.channels.http.target_url import Target
from games.core.transactions import atomic_write, release_connection
from games.models import Fault, OutgoingMail, Player, PushDevice
from games.notices import kinds
from games.notices.channel import Channel, NoticeContext, Undeliverable
from games.text import use_language

from . import crypto, in_flight
from .devices import remove_devices
from .message import Message, build_message

MAX_ATTEMPTS = 8  # over about two hours, by when the mail has gone out
MAX_FAILING = timedelta(days=30)  # a device that has taken nothing for this long is removed
_GONE_STATUSES = (404, 410)  # the subscription has expired, or its browser has ended it
_KINDS = (kinds.Turn, kinds.Reminder, kinds.Timeout, kinds.Result, kinds.PushTest)


class PushChannel(Channel):
    name, task = OutgoingMail.Channel.PUSH.value, "send_push"
    starts_clocks = has_digest = False  # a push service takes a push whether or not the device ever shows it
    waits_at_table = True

    def accepts(self, player: Player, notice: kinds.Notice) -> bool:
        is_own_undo = isinstance(notice, kinds.Turn) and notice.answers_undo
        return player.has_push and isinstance(notice, _KINDS) and not is_own_undo

    def devices(self, player: Player, notice: kinds.Notice) -> Sequence[int]:
        if isinstance(notice, kinds.PushTest):
            return [notice.device]
        return list(player.push_devices.order_by("pk").values_list("pk", flat=True))

    def send(self, context: NoticeContext) -> str | None:
        # Read after the player: a key that was renewed since then has removed the device.
        device = context.player.push_devices.filter(pk=context.row.device or 0).first()
        if device is None or _is_overtaken(context):
            return None
        with use_language(context.player.language):
            message = build_message(context, device)
        release_connection()
        try:
            status = _post(device, message, context.now)
        except NotDelivered as error:
            is_last = isinstance(context.notice, kinds.PushTest) or context.row.attempts + 1 >= MAX_ATTEMPTS
            is_final = error.permanent or is_last
            _record_failure(device, error, context.now, is_final)
            raise Undeliverable(f"push: {error}", Fault.PLAYER if is_final else Fault.DEFERRED) from None
        with atomic_write():
            _unless_renewed(device).update(tried_at=context.now, trouble="", status=status, failing_since=None)
        return ""


def _is_overtaken(context: NoticeContext) -> bool:
    """Return whether this is a timeout that would replace the notification of a later turn, or of the result."""
    if not isinstance(context.notice, kinds.Timeout):
        return False
    loaded, seat = context.game_and_seat
    return loaded.mover is None or (loaded.mover is seat and not seat.stand_in)


def _post(device: PushDevice, message: Message, now: datetime) -> int:
    """Encrypt, sign and send the message, and return the status. Raises NotDelivered."""
    if not crypto.is_server_key(device.server_key):
        raise NotDelivered(Failure.OLD_KEY)
    target = Target.parse(device.endpoint)
    origin = f"https://{target.authority.removesuffix(':443')}"
    headers = message.headers | {
        "Authorization": crypto.authorization(device.server_key, origin, now),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
    }
    with in_flight.sending(device.player_id, target.authority, now):
        return post(target, headers, crypto.encrypt(message.content, device.public_key, device.auth_secret))


def _record_failure(device: PushDevice, error: NotDelivered, now: datetime, is_final: bool) -> None:
    row, since = _unless_renewed(device), device.failing_since or now
    if error.status in _GONE_STATUSES or (is_final and now - since >= MAX_FAILING):
        remove_devices(row)
    else:
        with atomic_write():
            row.update(tried_at=now, trouble=error.failure, status=error.status, failing_since=since)


def _unless_renewed(device: PushDevice) -> QuerySet[PushDevice]:
    """Return the device's row, unless it has got another subscription while the push was being sent."""
    return PushDevice.objects.filter(pk=device.pk, endpoint_digest=device.endpoint_digest)
