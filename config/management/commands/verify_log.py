from typing import Any

from django.apps import apps
from django.core.management import BaseCommand, CommandError
from django.db import models, transaction

from games.models import Deadline, Event, Pulse
from games.rebuild import rebuild
from hearts.refusal import Refusal
from hearts.table.audit import audited


class Command(BaseCommand):
    help = (
        "Replay every game through the rules, and compare the projections with ones made afresh. "
        "It changes nothing, but moves wait while it runs, so use it on a stopped server or a restored backup."
    )

    def handle(self, **options: Any) -> None:
        with transaction.atomic():
            before = _fingerprints()
            try:
                tables = rebuild(audited)
            except Refusal as refusal:
                raise CommandError(refusal.message) from None
            differing = [name for name, rows in _fingerprints().items() if rows != before[name]]
            transaction.set_rollback(True)
        if differing:
            raise CommandError(f"These differ from the log: {', '.join(differing)}. rebuild_projections mends them.")
        self.stdout.write(f"All {tables} tables follow the rules, and the projections agree with the log.")


def _fingerprints() -> dict[str, int]:
    """For each model, a sum that depends on its rows, but not on their order or their serial ids."""
    found = {}
    for model in apps.get_models():
        if model not in (Event, Deadline, Pulse) and model._meta.app_label != "sessions":
            names = [field.attname for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)]
            found[model._meta.label] = sum(
                hash(repr(row)) for row in model._base_manager.values_list(*names).iterator()
            )
    return found
