from typing import Any

from django.core.management import BaseCommand

from server.serving import require_weights
from server.workers import run_worker


class Command(BaseCommand):
    help = "Run a Celery worker, for bots, ratings, statistics and mail. Run one for each core that you can spare."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        require_weights()
        run_worker()
