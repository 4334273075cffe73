from typing import Any

from django.core.management import BaseCommand

from server.beat import run_beat


class Command(BaseCommand):
    help = "Run Celery beat, which queues the periodic tasks. A cluster needs one."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        run_beat()
