"""Who thinking time is spent on, and how much each has had lately. docs/thinking-time.md gives the rules."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils.crypto import salted_hmac

HALF_LIFE_SECONDS = 60.0
STRANGERS = "strangers"  # the share of all those who have confirmed no address
_FORGOTTEN_BELOW_SECONDS = 0.01

_network: ContextVar[str] = ContextVar("network", default="")


def network_hash(network: str) -> str:
    """Return a name for a client's network that holds no address."""
    return salted_hmac("thinking", network, algorithm="sha256").hexdigest()[:16]


@contextmanager
def caused_by(hashed_network: str) -> Iterator[None]:
    """Count the thinking that this block asks for against a network."""
    token = _network.set(hashed_network)
    try:
        yield
    finally:
        _network.reset(token)


def causing_network() -> str:
    """Return the hash of the network whose request is being served. It is blank for a mail or a clock."""
    return _network.get()


def shares_of(confirmed_by_player: dict[int | str, bool], hashed_network: str, strangers: str = STRANGERS) -> list[str]:
    """Name every share that some work counts against: its players', its network's, and perhaps the strangers'."""
    shares = [f"player {player}" for player in confirmed_by_player]
    if hashed_network:
        shares.append(f"network {hashed_network}")
    return shares if any(confirmed_by_player.values()) else [*shares, strangers]


class RecentUse:
    """The seconds that each share has used in this process. They count for half as much after each half-life."""

    def __init__(self) -> None:
        self._state: tuple[float, dict[str, float]] = (time.monotonic(), {})  # replaced whole, so readers need no lock

    def seconds(self) -> dict[str, float]:
        since, used = self._state
        weight = 0.5 ** ((time.monotonic() - since) / HALF_LIFE_SECONDS)
        return {share: value * weight for share, value in used.items() if value * weight >= _FORGOTTEN_BELOW_SECONDS}

    def add(self, shares: Iterable[str], seconds: float) -> None:
        """Only one thread may call this."""
        used = self.seconds()
        self._state = (time.monotonic(), used | {share: used.get(share, 0) + seconds for share in shares})

    @contextmanager
    def counting(self, shares: Iterable[str]) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            self.add(shares, time.monotonic() - began)
