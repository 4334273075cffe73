from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="deleted",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="looks",
            field=models.TextField(blank=True, editable=False, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="player",
            name="spelling",
            field=models.TextField(blank=True, editable=False, null=True, unique=True),
        ),
        migrations.AlterField(
            model_name="bar",
            name="barred_from",
            field=models.CharField(
                choices=[("chat", "Chat"), ("name", "Name"), ("ranked", "Ranked"), ("site", "Site")], max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(max_length=40, unique=True),
        ),
    ]
