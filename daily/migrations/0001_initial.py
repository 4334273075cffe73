"""Adopts the tables that `ranked` made and has renamed, so it changes nothing in the database."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ranked", "0004_move_the_daily_deal")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Day",
                    fields=[
                        ("date", models.DateField(primary_key=True, serialize=False)),
                        ("secret", models.CharField(max_length=64)),
                        ("par", models.JSONField()),
                    ],
                    options={
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="Try",
                    fields=[
                        (
                            "table",
                            models.OneToOneField(
                                db_constraint=False,
                                on_delete=django.db.models.deletion.DO_NOTHING,
                                primary_key=True,
                                serialize=False,
                                to="games.table",
                            ),
                        ),
                        ("in_field", models.BooleanField()),
                        ("score", models.SmallIntegerField(null=True)),
                        ("hands", models.JSONField(null=True)),
                        ("finished", models.FloatField(null=True)),
                        (
                            "day",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="tries",
                                to="daily.day",
                            ),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="tries",
                                to="accounts.player",
                            ),
                        ),
                    ],
                    options={
                        "default_permissions": (),
                        "indexes": [models.Index(fields=["day", "score", "finished", "in_field"], name="daily_field")],
                        "constraints": [models.UniqueConstraint(fields=("player", "day"), name="one_try_a_day")],
                    },
                ),
            ]
        )
    ]
