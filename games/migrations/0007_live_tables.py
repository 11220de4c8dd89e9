"""Adds titles, who is at a table, and what a table page tells its player."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_untold_turns"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="title",
            field=models.CharField(blank=True, db_default="", default="", max_length=60),
        ),
        migrations.AddField(
            model_name="player",
            name="goes_to_next_game",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="accepted_by_link",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="dropped_plan",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="present_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="undo_refused_by",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
    ]
