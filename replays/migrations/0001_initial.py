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
            name="Result",
            fields=[
                ("matches", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("hands", models.PositiveIntegerField()),
                ("points", models.IntegerField()),
                ("queens", models.PositiveIntegerField()),
                ("moons_shot", models.PositiveIntegerField()),
                ("moons_suffered", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("seat", models.PositiveSmallIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("opened_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tallied",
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
                ("voided", models.BooleanField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Career",
            fields=[
                ("matches", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("hands", models.PositiveIntegerField()),
                ("points", models.IntegerField()),
                ("queens", models.PositiveIntegerField()),
                ("moons_shot", models.PositiveIntegerField()),
                ("moons_suffered", models.PositiveIntegerField()),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id", "kind", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="PointsLost",
            fields=[
                (
                    "result",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="lost",
                        serialize=False,
                        to="replays.result",
                    ),
                ),
                ("a_hand", models.FloatField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Practice",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.table",
                    ),
                ),
                ("source", models.CharField(blank=True, max_length=12)),
                ("hand", models.PositiveIntegerField()),
                ("played", models.PositiveSmallIntegerField(null=True)),
                ("seat", models.PositiveSmallIntegerField()),
                ("original", models.TextField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.player"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SavedImport",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.table",
                    ),
                ),
                ("names", models.JSONField(default=list)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="accounts.player"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="NotableHand",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "table_id", "hand", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("hand", models.PositiveIntegerField()),
                (
                    "feat",
                    models.CharField(
                        choices=[
                            ("sun", "took all 13 tricks"),
                            ("moon", "shot the moon"),
                            ("near_miss", "nearly shot the moon"),
                        ],
                        max_length=10,
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("level", models.CharField(blank=True, max_length=10)),
                ("cards", models.CharField(max_length=38)),
                ("kind", models.CharField(max_length=10)),
                ("opened_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="notable",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["kind", "-opened_at"], name="notable_newest")],
            },
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["player", "-opened_at", "kind"], name="results_by_player"),
        ),
    ]
