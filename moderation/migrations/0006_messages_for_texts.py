"""Turns the English of each waiting notification into a message that reads the same."""

import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# These hold a name, which must be found and erased if its owner deletes their account.
NAMING = (
    ("A moderator has acted on your report about ", ". Thank you."),
    ("A moderator read your report about ", ", and took no action."),
)


def as_message(text: str) -> dict[str, object]:
    for start, end in NAMING:
        if text.startswith(start) and text.endswith(end):
            return {"id": f"{start}{{name:user}}{end}", "parameters": {"name": text[len(start) : -len(end)]}}
    return {"id": "{text}", "parameters": {"text": text}}


def convert(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    waiting = apps.get_model("moderation", "Notification").objects.using(editor.connection.alias)
    for number, text in list(waiting.values_list("id", "text")):
        waiting.filter(id=number).update(message=json.dumps(as_message(text)))


class Migration(migrations.Migration):
    dependencies = [("moderation", "0005_notifications")]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
