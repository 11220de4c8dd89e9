"""Keeps one player's devices, or one push service, from taking every sending thread while they hang."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from games.models import Fault
from games.notices.channel import Postponed

MAX_FOR_PLAYER, MAX_FOR_HOST = 2, 4  # in this process
_POSTPONE_BY = timedelta(seconds=2)

_lock = threading.Lock()
_sending: list[tuple[int, str]] = []  # the player's id and the host, for each push that is being sent


@contextmanager
def sending(player_id: int, host: str, now: datetime) -> Iterator[None]:
    """Wrap the request. Raises Postponed if too many for this player or host are under way."""
    with _lock:
        for_player = sum(each == player_id for each, _host in _sending)
        if for_player >= MAX_FOR_PLAYER or sum(each == host for _player, each in _sending) >= MAX_FOR_HOST:
            raise Postponed("other pushes there are still under way", Fault.DEFERRED, now + _POSTPONE_BY)
        _sending.append((player_id, host))
    try:
        yield
    finally:
        with _lock:
            _sending.remove((player_id, host))
