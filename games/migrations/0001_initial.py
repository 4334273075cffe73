import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=10)),
                ("preset", models.CharField(max_length=20)),
                ("rules_text", models.TextField()),
                ("pace", models.CharField(max_length=10)),
                ("status", models.CharField(max_length=10)),
                ("paused", models.BooleanField()),
                ("voided", models.BooleanField()),
                ("rated", models.BooleanField()),
                ("refunded", models.BooleanField()),
                ("attended", models.BooleanField()),
                ("open_seats", models.PositiveSmallIntegerField()),
                ("hands_played", models.PositiveIntegerField()),
                ("totals", models.JSONField()),
                ("opened_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "host",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "permissions": [("watch_any_table", "Can watch solo games too, seeing public cards only")],
            },
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("name", models.CharField(max_length=10, primary_key=True, serialize=False)),
                ("seen", models.FloatField()),
                ("up_since", models.FloatField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Deadline",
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
                ("due", models.FloatField(db_index=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ChatMessage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="accounts.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="chat",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "table_id", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=30)),
                ("payload", models.TextField()),
                ("at", models.FloatField()),
                (
                    "table",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="events",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("code", models.CharField(max_length=6, primary_key=True, serialize=False)),
                (
                    "table",
                    models.OneToOneField(
                        db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, to="games.table"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "table_id", "number", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("seated", "Seated"),
                            ("waiting", "Waiting"),
                            ("left", "Left"),
                            ("abandoned", "Abandoned"),
                            ("removed", "Removed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("level", models.CharField(blank=True, max_length=10)),
                ("won", models.BooleanField()),
                ("kind", models.CharField(max_length=10)),
                ("opened_at", models.DateTimeField()),
                ("live", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="sittings",
                        to="accounts.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sittings",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["kind", "-opened_at"], name="table_by_kind"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(condition=models.Q(("ended_at", None)), fields=["kind", "opened_at"], name="table_live"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["-opened_at"], name="table_newest"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["ended_at"], name="table_ended"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(condition=models.Q(("voided", True)), fields=["id"], name="table_voided"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("kind", "ranked"), ("rated", False), ("status", "finished"), ("voided", False)),
                fields=["kind", "ended_at"],
                name="table_unrated",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("rated", True), ("refunded", False), ("voided", True)),
                fields=["ended_at"],
                name="table_unrefunded",
            ),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(fields=["player", "-opened_at", "kind"], name="sitting_history"),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(condition=models.Q(("live", True)), fields=["player"], name="sitting_live"),
        ),
    ]
