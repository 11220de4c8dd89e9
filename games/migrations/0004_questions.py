"""Adds what waits for a player's word: the question that a reply answers, held commands and a delayed stand-in."""

from django.db import migrations, models

import games.models.ids


class Migration(migrations.Migration):
    dependencies = [("games", "0003_state_in_columns")]
    operations = [
        migrations.AddField("incomingmail", "notice_id", models.BigIntegerField(blank=True, null=True)),
        migrations.AddField("player", "stand_in_only_in", models.CharField(blank=True, max_length=20, null=True)),
        migrations.CreateModel(
            "HeldCommands",
            [
                (
                    "id",
                    models.CharField(
                        default=games.models.ids.unguessable, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("player", models.ForeignKey("games.player", models.CASCADE, related_name="held_commands")),
                ("sender", models.CharField(blank=True, max_length=254)),
                ("commands", models.JSONField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            "StandInDelay",
            [
                (
                    "player",
                    models.OneToOneField(
                        "games.player", models.CASCADE, primary_key=True, related_name="stand_in_delay", serialize=False
                    ),
                ),
                ("receipt_id", models.BigIntegerField(blank=True, null=True)),
                ("due_at", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
