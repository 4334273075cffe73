from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial")]

    operations = [
        migrations.AddField("day", "bots", models.CharField(default="1", max_length=32)),
        migrations.AddField("try", "bots_changed", models.BooleanField(default=False)),
    ]
