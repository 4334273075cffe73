from typing import Any

from django.core.management import BaseCommand, CommandError

from server.health import health


class Command(BaseCommand):
    help = "Say what /healthz says, and exit 1 if a part is down."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        if down := [part for part, working in health().items() if not working]:
            raise CommandError(f"Not working: {', '.join(down)}.")
        self.stdout.write("All parts are working.")
