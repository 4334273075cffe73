from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ranked", "0002_ticket_party")]

    operations = [
        migrations.AddIndex(
            "standing",
            models.Index(
                fields=["ladder", "-rating", "player"], condition=models.Q(provisional=True), name="unsettled"
            ),
        ),
    ]
