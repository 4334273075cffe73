from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_outgoing_mail")]

    operations = [
        migrations.AddField("user", "language", models.CharField(blank=True, max_length=35)),
        migrations.AddField("outgoingmail", "language", models.CharField(blank=True, max_length=35)),
    ]
