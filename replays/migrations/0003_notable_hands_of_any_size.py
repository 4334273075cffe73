from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("replays", "0002_seats_change_hands")]

    operations = [
        migrations.AlterField("notablehand", "cards", models.TextField()),
        migrations.AlterField(
            "notablehand",
            "feat",
            models.CharField(choices=[("sun", "Sun"), ("moon", "Moon"), ("near_miss", "Near Miss")], max_length=10),
        ),
    ]
