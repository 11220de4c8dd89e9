"""Builds a push: the JSON that the service worker shows, and the headers that tell the push service how to keep it."""

import json
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils.crypto import salted_hmac

from games.channels.summary import summarize
from games.clocks import quiet_hours
from games.core import links
from games.core.loaded_game import games_waiting_for
from games.models import Player, PushDevice
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.text import _, direction, language

from . import crypto

MAX_LIFETIME = timedelta(days=1)  # a device that is off for longer would hear of turns that were long since played
_MIN_LIFETIME = timedelta(minutes=5)
_TOPIC_BYTES = 24  # as base64, the 32 characters that RFC 8030 allows
_HOST_WITHOUT_TOPICS = ".push.apple.com"  # senders report that it refuses a push for its Topic


class Message(NamedTuple):
    headers: dict[str, str]
    content: bytes  # not yet encrypted


def build_message(context: NoticeContext, device: PushDevice) -> Message:
    """Return the push for a notice, in the active language. A later one about the same game replaces it."""
    notice, player = context.notice, context.player
    if context.seat:
        title, lines, _deadline = summarize(context)
        # The seat's link opens the table with no session. Only this browser can decrypt it.
        tag, path = context.seat.game_id, urlsplit(links.seat(context.seat)).path
    else:
        title = _("A test from Splendor")
        lines = [_("It works. You will hear here when it is your turn, and when a game ends.")]
        tag, path = "test", "/notifications/"
    content = {
        "title": title,
        "body": "\n".join(lines),
        "lang": language(),
        "dir": direction(),
        "tag": tag,
        "path": path,
        "isTurn": notice.calls_to_move,
        "waiting": len(games_waiting_for(player)),
    }
    is_test = isinstance(notice, kinds.PushTest)
    headers = {
        "TTL": str(int((_MIN_LIFETIME if is_test else _lifetime(player, context.now)).total_seconds())),
        "Urgency": "high" if notice.calls_to_move or is_test else "normal",
    }
    if not (urlsplit(device.endpoint).hostname or "").endswith(_HOST_WITHOUT_TOPICS):
        # The push service can read this header, and a game's id would let it watch the game.
        topic = salted_hmac("push topic", tag, device.auth_secret, algorithm="sha256").digest()
        headers["Topic"] = crypto.encode(topic[:_TOPIC_BYTES])
    return Message(headers, json.dumps(content, ensure_ascii=False).encode())


def _lifetime(player: Player, now: datetime) -> timedelta:
    """Return how long the push may wait for a device that is offline: not far into the player's quiet hours."""
    if player.quiet_from is None:
        return MAX_LIFETIME
    quiet_begins = quiet_hours.next_digest(player, player.quiet_from, now)  # the next time that it is this hour
    return min(max(quiet_begins - now, _MIN_LIFETIME), MAX_LIFETIME)
