"""The interface of a channel: a way to deliver notices, such as mail, a webhook or web push."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import ClassVar

from games.core.loaded_game import LoadedGame, games_waiting_for, load_game
from games.models import Fault, OutgoingMail, Player, Seat

from .kinds import KINDS, MAX_DIGEST_GAMES, Digest, Notice


@dataclass
class NoticeContext:
    """An outbox row that is being sent, with its player and its game as they are now."""

    row: OutgoingMail
    player: Player
    now: datetime
    loaded: LoadedGame | None = None  # with `seat`, None for a notice about no one game
    seat: Seat | None = None
    # The channel records the last remark that it shows to each seat id, so that no later notice repeats it.
    remarks_shown: dict[int, int] = field(default_factory=dict)

    @cached_property
    def notice(self) -> Notice:
        return KINDS[self.row.kind].from_details(self.row.details)

    @cached_property
    def digest_games(self) -> list[LoadedGame]:
        """For a digest, the games in which it is the player's turn. Empty for any other notice.

        A second attempt leaves out any table that the first did not show: both may arrive, with one reply address.
        """
        if not isinstance(self.notice, Digest):
            return []
        stored = {(game.game_id, game.position) for game in self.notice.games}
        games = map(load_game, games_waiting_for(self.player))
        waiting = [loaded for loaded in games if loaded.mover and loaded.mover.player_id == self.player.pk]
        if len(waiting) > MAX_DIGEST_GAMES:  # name first the turns that the player has not heard of
            waiting.sort(key=lambda loaded: loaded.game.clock_from is not None)
        return [loaded for loaded in waiting if not stored or (loaded.game.pk, loaded.game.position) in stored]

    @property
    def shown_digest_games(self) -> list[LoadedGame]:
        """Those of `digest_games` that the digest names, by id. The player is not told of the others."""
        return sorted(self.digest_games[:MAX_DIGEST_GAMES], key=lambda loaded: loaded.game.pk)

    @property
    def game_and_seat(self) -> tuple[LoadedGame, Seat]:
        assert self.loaded and self.seat
        return self.loaded, self.seat


class Undeliverable(Exception):
    """A channel could not deliver a notice. The operator sees the message, so it must hold no token or address.

    The outbox tries again after Fault.SITE and Fault.DEFERRED, and gives the notice up after the other two.
    `dead_address` also stops all mail to the player.
    """

    def __init__(self, message: str, fault: Fault, *, dead_address: bool = False) -> None:
        super().__init__(message)
        self.fault, self.dead_address = fault, dead_address


class Postponed(Exception):
    """A channel did not try to send a notice, which must wait until a later time. This does not count as an attempt."""

    def __init__(self, message: str, fault: Fault, until: datetime) -> None:
        super().__init__(message)
        self.fault, self.until = fault, until


class Channel(ABC):
    """Composes and sends notices. Claiming rows, retries, quiet hours and clocks are left to the outbox."""

    name: ClassVar[str]  # stored in `OutgoingMail.channel`
    task: ClassVar[str]  # the task that delivers its rows
    starts_clocks: ClassVar[bool]  # whether a turn notice on this channel counts as telling the player
    has_digest: ClassVar[bool]  # whether a player's daily digest replaces turn notices on this channel
    waits_at_table: ClassVar[bool] = False  # whether a turn notice waits while its player has the table open

    @abstractmethod
    def accepts(self, player: Player, notice: Notice) -> bool:
        """Return whether this notice should be queued on this channel. It runs for every move: make no query."""

    @abstractmethod
    def send(self, context: NoticeContext) -> str | None:
        """Send the notice and return the provider's id for it, or "". Raises Undeliverable.

        Return None, without sending, if the notice has become pointless.
        """

    def devices(self, player: Player, notice: Notice) -> Sequence[int | None]:
        """Return `OutgoingMail.device` for each row of a notice that was accepted. Each is sent and retried alone."""
        return (None,)

    def on_queued(self, row: OutgoingMail) -> None:  # noqa: B027
        """Called in the transaction that added `row` to the outbox."""

    def on_dead_address(self, context: NoticeContext) -> None:  # noqa: B027
        """Called in the transaction that gives up on a row because its address does not exist."""

    def is_stopped(self, context: NoticeContext) -> bool:
        """Return whether the player can get nothing on this channel now, for example after a bounce."""
        return False


CHANNELS: dict[str, Channel] = {}  # by name; games/apps.py fills it
