"""Apart from the last migration, since PostgreSQL alters no table whose changed rows have checks pending."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("moderation", "0006_messages_for_texts")]

    operations = [migrations.RemoveField("notification", "text")]
