"""Renames the daily deal's tables and forgets their models. The first migration of `daily` adopts them, rows and all."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ranked", "0003_unsettled_index")]

    operations = [
        migrations.AlterModelTable("day", "daily_day"),
        migrations.AlterModelTable("try", "daily_try"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("try"), migrations.DeleteModel("day")]
        ),
    ]
