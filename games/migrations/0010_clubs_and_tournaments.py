"""Adds clubs and tournaments, the choice of the first seat, and the columns for members' replies."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.ids


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_submitted_forms"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.ids.unguessable, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("join_code", models.CharField(default=games.models.ids.unguessable, max_length=20, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("needs_organiser", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("group", models.PositiveSmallIntegerField(default=0)),
                ("entrants", models.JSONField()),
                ("seated", models.JSONField(default=list)),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("playing", "Playing"), ("scored", "Scored")],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("results", models.JSONField(default=list)),
                ("correction", models.JSONField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("stage", models.PositiveSmallIntegerField(default=0)),
                ("advancing", models.PositiveSmallIntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("starting", "Starting"),
                            ("playing", "Playing"),
                            ("settling", "Settling"),
                            ("ended", "Ended"),
                        ],
                        default="planned",
                        max_length=8,
                    ),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ends_at", models.DateTimeField(blank=True, null=True)),
                ("had_grace", models.BooleanField(default=False)),
                ("outages_until", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("ended_as", models.PositiveIntegerField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.ids.unguessable, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("running", "Running"), ("finished", "Finished")],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("starts_at", models.DateTimeField()),
                ("starts_when_answered", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("round-robin", "Round Robin"),
                            ("swiss", "Swiss"),
                            ("ladder", "Ladder"),
                            ("league", "League"),
                        ],
                        max_length=12,
                    ),
                ),
                ("table", models.PositiveSmallIntegerField()),
                ("round_count", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("round_seconds", models.PositiveIntegerField()),
                ("season", models.PositiveSmallIntegerField(default=1)),
                ("season_count", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("division_size", models.PositiveSmallIntegerField(default=8)),
                ("promoted", models.PositiveSmallIntegerField(default=2)),
                ("rules", models.JSONField()),
                ("seconds_per_move", models.PositiveIntegerField()),
                ("skip_weekends", models.BooleanField(default=False)),
                (
                    "on_timeout",
                    models.CharField(
                        choices=[("stand-in", "Stand In"), ("forfeit", "Forfeit"), ("nothing", "Nothing")],
                        default="stand-in",
                        max_length=10,
                    ),
                ),
                ("allows_undo", models.BooleanField(default=True)),
                ("hints", models.BooleanField(default=False)),
                ("ending", models.BooleanField(default=False)),
                ("rounds_ended", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.AddField(
            model_name="cancellation",
            name="address",
            field=models.CharField(blank=True, db_default="", default="", max_length=254),
        ),
        migrations.AddField(
            model_name="game",
            name="allows_undo",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="game",
            name="first_seat",
            field=models.CharField(
                choices=[("in-order", "In Order"), ("drawn", "Drawn"), ("guest", "Guest"), ("rematch", "Rematch")],
                db_default="in-order",
                default="in-order",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="rival",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.player"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="calendar_key",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AlterField(
            model_name="mailedlink",
            name="purpose",
            field=models.CharField(
                choices=[("sign-in", "Sign In"), ("new-address", "New Address"), ("retry", "Retry")], max_length=12
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("active", "Active"),
                            ("declined", "Declined"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="invited",
                        max_length=8,
                    ),
                ),
                ("organiser", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("joined_at", models.DateTimeField(blank=True, null=True)),
                ("address", models.CharField(blank=True, db_index=True, max_length=254)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("invited_as", models.CharField(blank=True, max_length=32)),
                ("held", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="games.club"
                    ),
                ),
                (
                    "invited_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.member",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="games.player",
                    ),
                ),
                (
                    "same_as",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("created", "Created"),
                            ("started", "Started"),
                            ("called off", "Called Off"),
                            ("ended", "Ended"),
                            ("entered", "Entered"),
                            ("withdrew", "Withdrew"),
                            ("removed", "Removed"),
                            ("absent", "Absent"),
                            ("extended", "Extended"),
                            ("grace", "Grace"),
                            ("outage", "Outage"),
                            ("settled", "Settled"),
                            ("corrected", "Corrected"),
                            ("changed", "Changed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("details", models.JSONField(default=dict)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.member",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("asked", "Asked"),
                            ("declined", "Declined"),
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("withdrawn", "Withdrawn"),
                            ("removed", "Removed"),
                            ("absent", "Absent"),
                        ],
                        default="playing",
                        max_length=9,
                    ),
                ),
                ("seed", models.PositiveIntegerField(blank=True, null=True)),
                ("entered_after", models.PositiveIntegerField(default=0)),
                ("left_after", models.PositiveIntegerField(blank=True, null=True)),
                ("place", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entrants", to="games.member"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="incomingmail",
            name="member",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="replies",
                to="games.member",
            ),
        ),
        migrations.AddIndex(
            model_name="incomingmail",
            index=models.Index(
                condition=models.Q(("member__isnull", False)), fields=["member"], name="incoming_member"
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="game",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="pairing",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="challenger",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="challenges",
                to="games.entrant",
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="pairings", to="games.round"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="tournaments", to="games.club"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="previous",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="next_season",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="logentry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="log", to="games.tournament"
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entrants", to="games.tournament"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("club", "player"), name="one_membership_a_club"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="tournament_due"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_round_a_number"),
        ),
    ]
