from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("moderation", "0004_fill_in_old_rows")]

    operations = [
        migrations.RenameModel("Letter", "Notification"),
        migrations.AlterField(
            "notification", "player", models.ForeignKey("accounts.player", models.CASCADE, related_name="notifications")
        ),
        migrations.AddField("notification", "message", models.TextField(default=""), preserve_default=False),
    ]
