"""Adds the column that ties a reply to the question that it answers."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_state_in_columns")]
    operations = [
        migrations.AddField("incomingmail", "notice_id", models.BigIntegerField(blank=True, null=True)),
    ]
