import django.db.models.deletion
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_past_endings(_: object, editor: BaseDatabaseSchemaEditor) -> None:
    """Every cursor starts before these, so that followers find whatever they were still owed."""
    editor.execute(
        "INSERT INTO games_ending (table_id, number) "
        "SELECT id, row_number() OVER (ORDER BY ended_at, id) FROM games_table WHERE ended_at IS NOT NULL"
    )


def _table() -> models.ForeignKey:  # type: ignore[type-arg]
    return models.ForeignKey("games.table", django.db.models.deletion.DO_NOTHING, db_constraint=False, related_name="+")


class Migration(migrations.Migration):
    dependencies = [("games", "0002_append_only")]

    operations = [
        migrations.CreateModel(
            "Ending",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table", _table()),
                ("number", models.PositiveBigIntegerField(null=True, unique=True)),
            ],
            {"default_permissions": ()},
        ),
        migrations.CreateModel(
            "Cursor",
            [
                ("follower", models.CharField(max_length=30, primary_key=True, serialize=False)),
                ("number", models.PositiveBigIntegerField(default=0)),
            ],
            {"default_permissions": ()},
        ),
        migrations.CreateModel(
            "Postponement",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "follower", "table_id", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("follower", models.CharField(max_length=30)),
                ("table", _table()),
                ("until", models.FloatField(db_index=True)),
            ],
            {"default_permissions": ()},
        ),
        migrations.RemoveIndex("table", "table_unrated"),
        migrations.RemoveIndex("table", "table_unrefunded"),
        migrations.RunPython(note_past_endings, migrations.RunPython.noop),
    ]
