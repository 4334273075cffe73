import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("games", "0001_initial"),
    ]

    operations = [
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
            name="Tally",
            fields=[
                ("ladder", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("facts", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id", "ladder", "number", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("ladder", models.CharField(max_length=20)),
                ("number", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("rating", models.IntegerField()),
                ("change", models.IntegerField()),
                ("provisional", models.BooleanField()),
                ("refund", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_steps",
                        to="accounts.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="rating_steps",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="accounts.player",
                    ),
                ),
                ("ladder", models.CharField(max_length=20)),
                ("strength", models.FloatField()),
                ("recent", models.JSONField(default=list)),
                ("joined", models.FloatField()),
                ("seen", models.FloatField(db_index=True)),
                ("bots_since", models.FloatField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="games.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id", "ladder", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("ladder", models.CharField(max_length=20)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("rating", models.IntegerField()),
                ("provisional", models.BooleanField()),
                ("matches", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("steps", models.PositiveIntegerField(default=0)),
                ("played_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["ladder", "-rating", "player", "provisional", "played_at"], name="leaderboard")
                ],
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
                        to="ranked.day",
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
