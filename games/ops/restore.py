"""Loading a backup into the schema of its own release. Later migrations then run as on any other database."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any

from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from games.core.migrate import migration_lock
from games.core.transactions import atomic_write

from .backup import FORMAT, BadBackup, Progress

LONGEST_LINE = 64 * 1024 * 1024
_BATCH_BYTES = 1024 * 1024
_SIGNS_OF_LIFE = ("games_player", "games_game")
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, ValueError, LookupError, TypeError, RecursionError, ValidationError)


def restore(file: IO[bytes], take_keys: Callable[[list[str]], None], progress: Progress) -> int:
    """Returns the number of rows. Raises BadBackup, and has then stored none."""
    try:
        lines = _lines(file)
        head = next(lines, (None, 0))[0]
        if not isinstance(head, dict) or "splendor_backup" not in head:
            raise BadBackup("this file is not from `splendor backup`")
        keys = [str(key) for key in (head["keys"][0], *head["keys"][1:])]
        with migration_lock():
            models = _empty_schema(head)
            with atomic_write():
                rows = _load(models, iter(progress(lines, "restoring", 0)))
                connection.check_constraints()
                take_keys(keys)
        return rows
    except (*_DAMAGE, IntegrityError, DataError) as problem:
        raise BadBackup(f"this file is damaged, cut short, or no backup ({type(problem).__name__})") from None


def _lines(file: IO[bytes]) -> Iterator[tuple[Any, int]]:
    with gzip.open(file) as unpacked:
        while line := unpacked.readline(LONGEST_LINE):
            yield json.loads(line), len(line)


def _empty_schema(head: dict[str, Any]) -> Apps:
    executor = MigrationExecutor(connection)
    targets = [(app, name) for app, name in head["migrations"]]
    if head["splendor_backup"] > FORMAT or not all(target in executor.loader.graph.nodes for target in targets):
        raise BadBackup("this backup is from a newer release; install that one")
    with connection.cursor() as cursor:
        for table in set(_SIGNS_OF_LIFE) & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise BadBackup("this site has players already. Restore into a new data folder or database")
    if any(backwards for _migration, backwards in executor.migration_plan(targets)):
        raise BadBackup("this backup is from an older release. Restore it before the site's first start")
    executor.migrate(targets)
    return executor.loader.project_state(targets).apps


def _load(models: Apps, lines: Iterator[tuple[Any, int]]) -> int:
    every = models.get_models(include_auto_created=True)
    with connection.cursor() as cursor:
        for each in every:  # what a first start leaves behind, such as the sweep's heartbeat
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(each._meta.db_table)}")
    batch: list[Model] = []
    model, fields, rows, size = Model, list[Any](), 0, 0
    for line, length in lines:
        if batch and (isinstance(line, dict) or size > _BATCH_BYTES):
            type(batch[0])._base_manager.bulk_create(batch)
            batch, size = [], 0
        if isinstance(line, list):
            batch.append(model(**{field.attname: field.to_python(v) for field, v in zip(fields, line, strict=True)}))
            rows, size = rows + 1, size + length
        elif "table" in line:
            model = models.get_model(line["table"])
            fields = [{field.attname: field for field in model._meta.concrete_fields}[name] for name in line["columns"]]
        elif line["rows"] == rows and next(lines, None) is None:  # reading to the end checks gzip's sum
            _count_on_from_the_last_ids(every)
            return rows
    raise EOFError


def _count_on_from_the_last_ids(models: list[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
