"""Watches the database for all the open tables of one process, and stores which of their players are present.

Any process may change a game, so the watcher looks instead of being told. That needs no broker, and costs a move
nothing. While nobody writes, one look is one trivial query, however many tables are open.
"""

import logging
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from games.core.loaded_game import LoadedGame, load_game
from games.core.transactions import DATABASE_OUTAGE
from games.play import presence

from . import versions
from .visitors import Visitor

log = logging.getLogger(__name__)

REVOKED = ""  # in place of a version: the visitor's token is no longer valid
_PRESENCE_SLACK = timedelta(seconds=20)  # a stored presence may lag by this much, to save writes


class Watcher:
    """Use it from one thread only."""

    def __init__(self) -> None:
        self._commit: object = None
        self._rows: dict[str, object] = {}
        self._games: dict[str, LoadedGame] = {}
        self._versions: dict[Visitor, str] = {}
        self._present: set[int] = set()  # the seats that this process has stored as present
        self._presence_ends: dict[str, datetime] = {}  # when each game's versions next change without a write

    def look(self, visitors: Collection[Visitor]) -> dict[Visitor, str]:
        """Return the version of each page that is new or has changed since the last look."""
        now, game_ids = timezone.now(), {visitor.game_id for visitor in visitors}
        changed = self._reload_games(game_ids) | {game for game, end in self._presence_ends.items() if end <= now}
        for game_id in changed:
            self._presence_ends.pop(game_id, None)
            seats = self._games[game_id].seats if game_id in game_ids else []
            if ends := [seat.present_until for seat in seats if seat.present_until and seat.present_until > now]:
                self._presence_ends[game_id] = min(ends)
        before = self._versions
        self._versions = {
            visitor: before[visitor]
            if visitor in before and visitor.game_id not in changed
            else self._version(visitor, now)
            for visitor in visitors
        }
        try:
            self._store_presence(now)
        except DATABASE_OUTAGE as error:  # tables stay live while the disk is full
            log.warning("could not store who is at a table: %s", type(error).__name__, extra={"repeats": True})
        return {visitor: version for visitor, version in self._versions.items() if before.get(visitor) != version}

    def _reload_games(self, game_ids: set[str]) -> set[str]:
        """Load the games that are new or whose watched columns differ, and return their ids."""
        commit = versions.last_commit()
        rows = versions.watched_rows(game_ids if commit != self._commit else game_ids - self._games.keys())
        loaded = {game_id: load_game(game_id) for game_id in rows if rows[game_id] != self._rows.get(game_id)}
        self._commit = commit
        self._rows = {game_id: rows.get(game_id) or self._rows[game_id] for game_id in game_ids}
        self._games = {game_id: loaded.get(game_id) or self._games[game_id] for game_id in game_ids}
        return set(loaded)

    def _version(self, visitor: Visitor, now: datetime) -> str:
        loaded = self._games[visitor.game_id]
        seat = None if visitor.seat_id is None else loaded.seat(visitor.seat_id)
        if seat and (seat.player is None or seat.player.key != visitor.key):
            return REVOKED
        return versions.table_version(loaded, seat, now)

    def _store_presence(self, now: datetime) -> None:
        """Compare with what is stored, since a page of the same seat may have closed in another process."""
        wanted: dict[int, datetime] = defaultdict(lambda: now)
        stored: dict[int, datetime] = {}
        for visitor, version in self._versions.items():
            until = visitor.present_until
            if visitor.seat_id and until and until > now and version != REVOKED:
                wanted[visitor.seat_id] = max(wanted[visitor.seat_id], until)
                stored[visitor.seat_id] = self._games[visitor.game_id].seat(visitor.seat_id).present_until or now
        for seat_id, until in wanted.items():
            self._present.add(seat_id)
            if until - max(stored[seat_id], now) > _PRESENCE_SLACK:
                presence.stay_until(seat_id, until)
        for seat_id in self._present - wanted.keys():
            presence.leave(seat_id)
            self._present.remove(seat_id)
