"""Adds columns for state that was read from mail rows, a turn's extra time, and a job's failures.

The columns of the large tables are nullable, so that SQLite adds them without copying the table.
"""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def copy_state_from_mail(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Fill the new columns for running games, the only ones in which they are read."""
    incoming, outgoing, seats = (
        apps.get_model("games", name).objects for name in ("IncomingMail", "OutgoingMail", "Seat")
    )
    incoming.filter(seat__game__status="running", emptied=False, outcome__startswith="played").update(moved=True)
    refusals = outgoing.filter(kind="undo-declined", seat__game__status="running", position=F("seat__game__position"))
    for seat_id, position in list(refusals.values_list("seat_id", "position")):
        seats.filter(pk=seat_id).update(undo_refused_at=position)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_append_only")]
    operations = [
        migrations.AddField("game", "extra_seconds", models.PositiveIntegerField(blank=True, null=True)),
        migrations.AddField("incomingmail", "moved", models.BooleanField(blank=True, null=True)),
        migrations.AddField("job", "failures", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("seat", "undo_refused_at", models.PositiveIntegerField(blank=True, null=True)),
        migrations.AddField("seat", "vacation_announced_on", models.DateField(blank=True, null=True)),
        migrations.RunPython(copy_state_from_mail, migrations.RunPython.noop),
    ]
