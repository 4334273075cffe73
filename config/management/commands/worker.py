from typing import Any

from django.core.management import BaseCommand

from config.workers import run_worker


class Command(BaseCommand):
    help = "Run a Celery worker, which plays the bots' turns. Run one for each core that you can spare."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        run_worker()
