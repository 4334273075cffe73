"""Works out, for the rows that 1.0.0 wrote, what the fields of the last migration would have held."""

from itertools import groupby, pairwise

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

from accounts.lookalikes import spelling


def name_resets(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Nobody can change their name while a reset is in force, so the name next seen is the one that it gave."""
    sanctions = apps.get_model("moderation", "Sanction").objects.using(editor.connection.alias)
    resets = sanctions.exclude(old_name="").select_related("player").order_by("player_id", "id")
    for player, found in groupby(list(resets), key=lambda reset: reset.player):
        own = list(found)
        sightings = [*((reset.at, reset.old_name) for reset in own), (timezone.now(), player.name)]
        for reset, (_, (when, name)) in zip(own, pairwise(sightings), strict=True):
            held = any(one.at < when < min(one.until, one.undone_at or one.until) for one in own)
            sanctions.filter(id=reset.id).update(old_spelling=spelling(reset.old_name), new_name=name if held else "")


def letters(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    waiting = apps.get_model("moderation", "Letter").objects.using(editor.connection.alias)
    sanctions = apps.get_model("moderation", "Sanction").objects.using(editor.connection.alias)
    waiting.filter(text="A moderator removed you from a table. You are suspended.").delete()
    for sanction in list(sanctions.filter(player__in=waiting.values("player"))):
        ending = f"until {sanction.until:%d %b %Y, %H:%M} UTC. {sanction.reason}"
        waiting.filter(player=sanction.player_id, text__endswith=ending).update(during=sanction)


def cut_quotes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    reports = apps.get_model("moderation", "Report").objects.using(editor.connection.alias)
    chat = apps.get_model("games", "ChatMessage").objects.using(editor.connection.alias)
    for report in list(reports.exclude(table=None)):
        said = chat.filter(table=report.table_id, at__lte=report.at).count()
        reports.filter(id=report.id).update(left_out=max(0, said - report.quotes.count()))


class Migration(migrations.Migration):
    dependencies = [("moderation", "0003_evidence_and_names")]
    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in (name_resets, letters, cut_quotes)]
