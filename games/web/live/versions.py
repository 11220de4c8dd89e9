"""The version of a table page or a waiting room, and the cheap queries that find the games that may have changed."""

from collections.abc import Collection
from datetime import datetime
from hashlib import sha256

from django.db import connection

from games.core.eras import current_era
from games.core.loaded_game import LoadedGame
from games.lobby.rematch import seat_in_rematch
from games.models import Seat
from games.play.presence import is_at_table

_GAMES_PER_QUERY = 500
# Every column that a version reads, and the key that revokes a connection.
_WATCHED = """
    SELECT game.id, game.position, game.deadline, game.untold, game.remark_count, game.undo_consent, rematch.status,
        seat.plan, seat.stand_in, seat.undo_refused_at, seat.nudged_at, seat.present_until, player.key,
        game.status, seat.accepted, player.name
    FROM games_game game LEFT JOIN games_seat seat ON seat.game_id = game.id
    LEFT JOIN games_player player ON player.id = seat.player_id
    LEFT JOIN games_game rematch ON rematch.id = game.rematch_id
    WHERE game.id IN ({}) ORDER BY game.id, seat.number
"""


def table_version(loaded: LoadedGame, seat: Seat | None, now: datetime) -> str:
    """Return a string that changes whenever the page of this seat, or of a spectator, would.

    It starts with the position, needs no replay of the history, and depends on nothing that the page does not show.
    """
    game, seats = loaded.game, loaded.seats
    if game.started_at is None:
        return room_version(loaded)
    shown: list[object] = [current_era(), game.deadline, [each.stand_in for each in seats]]
    if seat:
        rematch = seat_in_rematch(seat) if game.rematch_id else None
        shown += [game.untold, game.remark_count, game.undo_consent, rematch and rematch.game.status]
        shown += [seat.plan, seat.undo_refused_at, [is_at_table(each, now) for each in seats if each is not seat]]
        shown += [each.nudged_at for each in seats if game.mover == seat.number]
    return f"{game.position}.{sha256(repr(shown).encode()).hexdigest()[:12]}"


def room_version(loaded: LoadedGame) -> str:
    """Return a string that changes whenever the waiting room would. It depends only on what every visitor sees."""
    seats = [name if seat.accepted else None for seat, name in zip(loaded.seats, loaded.names, strict=True)]
    return f"room.{sha256(repr([str(loaded.game.status), seats]).encode()).hexdigest()[:12]}"


def last_commit() -> object:
    """Return a value that changes whenever a write is committed."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":  # data_version leaves out this connection's own writes
            cursor.execute("SELECT data_version, total_changes() FROM pragma_data_version")
        else:
            cursor.execute("SELECT txid_current_snapshot()")
        return cursor.fetchone()


def watched_rows(game_ids: Collection[str]) -> dict[str, list[tuple[object, ...]]]:
    """Return each game's raw columns, only to compare. Loading 500 games for that would take many times as long."""
    ids, found = list(game_ids), dict[str, list[tuple[object, ...]]]()
    with connection.cursor() as cursor:
        for start in range(0, len(ids), _GAMES_PER_QUERY):
            batch = ids[start : start + _GAMES_PER_QUERY]
            cursor.execute(_WATCHED.format(", ".join(["%s"] * len(batch))), batch)
            for row in cursor.fetchall():
                found.setdefault(row[0], []).append(row)
    return found
