"""The migrations match the models, and their triggers keep a game's history append-only."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from games.core.migrate import needs_migration
from games.models import Move
from tests.support.in_process import import_game, moves_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE games_move SET text = 'pass'",
        "DELETE FROM games_move",
        "INSERT INTO games_move (game_id, position, text, source, at) "
        "SELECT game_id, 0, 'pass', source, at FROM games_move",
        {"sqlite": "REPLACE INTO games_move SELECT * FROM games_move", "postgresql": "TRUNCATE games_move"},
    ],
)
def test_the_database_itself_refuses_to_rewrite_a_history(statement):
    loaded = import_game(played=1)
    connection.check_constraints()
    with pytest.raises(DatabaseError, match=r"append-only|one_entry_a_position"), transaction.atomic():
        connection.cursor().execute(statement if isinstance(statement, str) else statement[connection.vendor])
    assert [move.text for move in Move.objects.order_by("position")] == moves_of(loaded) != []


def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


def test_a_pending_migration_and_one_of_a_newer_release_are_noticed():
    recorder = MigrationRecorder(connection)
    assert not needs_migration()
    recorder.record_unapplied("admin", "0001_initial")
    assert needs_migration()
    recorder.record_applied("games", "9999_later")
    with pytest.raises(ImproperlyConfigured, match="newer release"):
        needs_migration()
