"""Adds the devices that get web push, and the choice of "push first"."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_live_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="outgoingmail",
            name="device",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="has_push",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="push_first",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="outgoingmail",
            name="channel",
            field=models.CharField(
                choices=[("mail", "Mail"), ("webhook", "Webhook"), ("push", "Push")], default="mail", max_length=8
            ),
        ),
        migrations.CreateModel(
            name="PushDevice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("cookie_digest", models.CharField(db_index=True, max_length=64)),
                ("browser", models.CharField(blank=True, max_length=20)),
                ("system", models.CharField(blank=True, max_length=20)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("endpoint", models.CharField(max_length=2000)),
                ("endpoint_digest", models.CharField(db_index=True, max_length=64)),
                ("public_key", models.CharField(max_length=87)),
                ("auth_secret", models.CharField(max_length=22)),
                ("server_key", models.CharField(max_length=87)),
                ("tried_at", models.DateTimeField(blank=True, null=True)),
                ("trouble", models.CharField(blank=True, max_length=20)),
                ("status", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("failing_since", models.DateTimeField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="push_devices", to="games.player"
                    ),
                ),
            ],
        ),
    ]
