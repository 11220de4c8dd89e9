"""The few statements that every move runs, with their SQL made once. The ORM takes longer to compose one than
the database takes to run it. Everything else goes through the ORM."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

_COMPARISONS = {"": "=", "lte": "<="}


class _Column(NamedTuple):
    expression: Any
    converters: list[Callable[..., Any]]


def fetch(models: tuple[type[Model], ...], source: str, *values: object) -> list[list[Any]]:
    """For each row of `SELECT … FROM source`, one instance of each model, or None where an outer join found none."""
    connection = connections["default"]
    names, columns = _selection(models, connection.vendor)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {names} FROM {source}", values)  # type: ignore[arg-type]
        rows = cursor.fetchall()
    return [_instances(models, columns, list(row), connection) for row in rows]


def update(model: type[Model], where: dict[str, object], **fields: object) -> int:
    """As `filter(**where).update(**fields)`, for plain values. `where` knows equality, None and `__lte`."""
    connection = connections["default"]
    statement, used = _updating(model, tuple(fields), tuple((name, value is None) for name, value in where.items()))
    values = [*fields.values(), *(value for value in where.values() if value is not None)]
    with connection.cursor() as cursor:
        cursor.execute(
            statement, [field.get_db_prep_save(v, connection) for field, v in zip(used, values, strict=True)]
        )
        return int(cursor.rowcount)


def _instances(
    models: tuple[type[Model], ...], columns: dict[int, _Column], row: list[Any], connection: BaseDatabaseWrapper
) -> list[Model | None]:
    for at, (expression, converters) in columns.items():
        for convert in converters:
            row[at] = convert(row[at], expression, connection)
    found: list[Model | None] = []
    for model in models:
        count = len(model._meta.concrete_fields)
        own, row = row[:count], row[count:]
        found.append(None if own[0] is None else model.from_db("default", (), own))  # the first column is the id
    return found


@cache
def _selection(models: tuple[type[Model], ...], vendor: str) -> tuple[str, dict[int, _Column]]:
    connection = connections["default"]
    every = [field.get_col(model._meta.db_table) for model in models for field in model._meta.concrete_fields]
    columns = [_Column(col, connection.ops.get_db_converters(col) + col.get_db_converters(connection)) for col in every]
    names = ", ".join(f'{col.alias}."{col.target.column}"' for col in every)
    return names, {at: column for at, column in enumerate(columns) if column.converters}


@cache
def _updating(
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
