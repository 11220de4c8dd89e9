"""Hand-written and cached SQL for the few queries that every move runs.

The ORM takes longer to build one of these than the database takes to run it. Everything else goes through the ORM.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model
from django.db.models.base import ModelState

from games.models import Game, IncomingMail, OutgoingMail, Player, Seat

Row = TypeVar("Row", bound=Model)
_COMPARISONS = {"": "=", "lte": "<="}
_DRIVER_TYPES = frozenset([type(None), bool, int, str])  # the database drivers take these as they are


class _ModelColumns(NamedTuple):
    """Where one model's columns are in a result row, and how to convert their values."""

    model: type[Model]
    columns: slice  # its id comes first
    attributes: list[str]
    converters: list[tuple[int, Any, Callable[..., Any]]]


def game_with_seats(game_id: str) -> tuple[Game, list[Seat]]:
    """Load a game and its seats in order, each with its player. Raises Game.DoesNotExist."""
    source = """
        games_seat JOIN games_game ON games_game.id = game_id LEFT JOIN games_player ON games_player.id = player_id
        WHERE game_id = %(id)s ORDER BY number
    """
    found = _fetch((Seat, Player, Game), source, id=game_id)
    game = found[0][2] if found else Game.objects.get(pk=game_id)
    for seat, player, _game in found:
        seat.game, seat.player = game, player
    return game, [seat for seat, _player, _game in found]


def lock_game_row(game_id: str) -> None:
    """Lock a game's row until the transaction ends. For PostgreSQL only."""
    _fetch((Game,), "games_game WHERE id = %(id)s FOR NO KEY UPDATE", id=game_id)


def key_of_seat(seat_id: int) -> str | None:
    """Return the key of the player in a seat, if it has one."""
    source = "games_player JOIN games_seat ON games_player.id = player_id WHERE games_seat.id = %s"
    with connections["default"].cursor() as cursor:
        cursor.execute(f'SELECT games_player."key" FROM {source}', [seat_id])
        return next((key for [key] in cursor.fetchall()), None)


def waiting_mail_of_seat(seat_id: int, limit: int) -> list[IncomingMail]:
    """Load a seat's oldest unprocessed mails, each with its seat, player and game."""
    source = """
        games_incomingmail JOIN games_seat ON games_seat.id = seat_id JOIN games_game ON games_game.id = game_id
        LEFT JOIN games_player ON games_player.id = player_id
        WHERE seat_id = %(id)s AND state = 'waiting' ORDER BY games_incomingmail.id LIMIT %(limit)s
    """
    found = _fetch((IncomingMail, Seat, Player, Game), source, id=seat_id, limit=limit)
    for mail, seat, player, game in found:
        mail.seat, seat.player, seat.game = seat, player, game
    return [mail for mail, *_others in found]


def outbox_row(row_id: int) -> OutgoingMail | None:
    """Load one row of the outbox with its seat, if it has one."""
    source = "games_outgoingmail LEFT JOIN games_seat ON games_seat.id = seat_id WHERE games_outgoingmail.id = %(id)s"
    found = _fetch((OutgoingMail, Seat), source, id=row_id)
    for row, seat in found:
        row.seat = seat
    return found[0][0] if found else None


def _fetch(models: tuple[type[Model], ...], source: str, **values: object) -> list[list[Any]]:
    """Run `SELECT … FROM source`, and return for each row one instance of each model.

    An outer join that found nothing gives None. Parameters are named, because for SQLite Django would search the whole
    long statement for positional ones with a regular expression.
    """
    connection = connections["default"]
    names, parts = _select_list(models, connection.vendor)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {names} FROM {source}", values)  # type: ignore[arg-type]
        rows = cursor.fetchall()
    instances: list[dict[object, Model | None]] = [{None: None} for _part in parts]  # by id, so that each is built once
    for row in rows:
        for part, known in zip(parts, instances, strict=True):
            if row[part.columns.start] not in known:
                known[row[part.columns.start]] = _build_instance(part, list(row[part.columns]), connection)
    return [[known[row[part.columns.start]] for part, known in zip(parts, instances, strict=True)] for row in rows]


def update(model: type[Model], where: dict[str, object], **fields: object) -> int:
    """Do what `filter(**where).update(**fields)` does, and return the number of rows changed.

    Values must be plain, not expressions. `where` supports equality, None and `__lte`.
    """
    connection = connections["default"]
    statement, used = _update_sql(model, tuple(fields), tuple((name, value is None) for name, value in where.items()))
    values = [*fields.values(), *(value for value in where.values() if value is not None)]
    with connection.cursor() as cursor:
        cursor.execute(statement, _parameters(used, values, connection))
        return int(cursor.rowcount)


def insert(row: Row) -> Row:
    """Do what `save(force_insert=True)` does, for a row of plain values whose id the database assigns."""
    connection = connections["default"]
    statement, used = _insert_sql(type(row), connection.vendor)
    with connection.cursor() as cursor:
        cursor.execute(statement, _parameters(used, [getattr(row, field.attname) for field in used], connection))
        row.pk = cursor.lastrowid if connection.vendor == "sqlite" else cursor.fetchall()[0][0]
    row._state.adding, row._state.db = False, "default"
    return row


def _parameters(fields: list["Field[Any, Any]"], values: list[object], connection: BaseDatabaseWrapper) -> list[Any]:
    return [
        value
        if type(value) in _DRIVER_TYPES and not isinstance(field, JSONField)
        else field.get_db_prep_save(value, connection)
        for field, value in zip(fields, values, strict=True)
    ]


def _build_instance(part: _ModelColumns, row: list[Any], connection: BaseDatabaseWrapper) -> Model:
    """Do what `from_db` does, but fill the instance at once, as unpickling does. `Model.__init__` is much slower."""
    for at, expression, convert in part.converters:
        if row[at] is not None:
            row[at] = convert(row[at], expression, connection)
    instance = part.model.__new__(part.model)
    vars(instance).update(zip(part.attributes, row, strict=True))
    instance._state = ModelState()
    instance._state.adding, instance._state.db = False, "default"
    return instance


@cache
def _select_list(models: tuple[type[Model], ...], vendor: str) -> tuple[str, list[_ModelColumns]]:
    connection = connections["default"]
    names: list[str] = []
    parts = []
    for model in models:
        columns = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
        converters = [
            (at, column, convert)
            for at, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        ]
        attributes = [field.attname for field in model._meta.concrete_fields]
        parts.append(_ModelColumns(model, slice(len(names), len(names) + len(columns)), attributes, converters))
        names += (f'{column.alias}."{column.target.column}"' for column in columns)
    return ", ".join(names), parts


@cache
def _update_sql(
    model: type[Model], names: tuple[str, ...], where: tuple[tuple[str, bool], ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    fields = {field.name: field for field in model._meta.concrete_fields}
    used, conditions = [fields[name] for name in names], []
    changes = ", ".join(f'"{field.column}" = %s' for field in used)
    for lookup, is_null in where:
        name, _, comparison = lookup.partition("__")
        conditions.append(f'"{fields[name].column}" ' + ("IS NULL" if is_null else f"{_COMPARISONS[comparison]} %s"))
        used += [] if is_null else [fields[name]]
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {' AND '.join(conditions)}", used


@cache
def _insert_sql(model: type[Model], vendor: str) -> tuple[str, list["Field[Any, Any]"]]:
    used = [field for field in model._meta.concrete_fields if not field.primary_key]
    names, places = ", ".join(f'"{field.column}"' for field in used), ", ".join(["%s"] * len(used))
    returning = "" if vendor == "sqlite" else " RETURNING id"  # older SQLite has no RETURNING
    return f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({places}){returning}", used
