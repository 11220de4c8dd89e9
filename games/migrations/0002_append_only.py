"""The database itself keeps histories append-only. SQLite drops these triggers if a migration remakes the table."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_REFUSE = "SELECT RAISE(ABORT, 'a history is append-only')"
TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER move_no_update BEFORE UPDATE ON games_move BEGIN {_REFUSE}; END",
        f"CREATE TRIGGER move_no_delete BEFORE DELETE ON games_move BEGIN {_REFUSE}; END",
        # INSERT OR REPLACE deletes without firing the trigger above.
        "CREATE TRIGGER move_no_replace BEFORE INSERT ON games_move WHEN EXISTS (SELECT 1 FROM games_move WHERE"
        f" id = NEW.id OR (game_id = NEW.game_id AND position = NEW.position)) BEGIN {_REFUSE}; END",
    ],
    "postgresql": [
        "CREATE FUNCTION games_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        " RAISE integrity_constraint_violation USING MESSAGE = 'a history is append-only'; END $$",
        "CREATE TRIGGER move_no_change BEFORE UPDATE OR DELETE ON games_move"
        " FOR EACH ROW EXECUTE FUNCTION games_refuse_change()",
        "CREATE TRIGGER move_no_truncate BEFORE TRUNCATE ON games_move EXECUTE FUNCTION games_refuse_change()",
    ],
}


def add_triggers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in TRIGGERS[editor.connection.vendor]:
        editor.execute(statement, params=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(add_triggers)]
