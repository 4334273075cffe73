from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rebuild import rebuild
from hearts.refusal import Refusal
from words.saying import in_english


class Command(BaseCommand):
    help = "Make the lobby, histories, ratings and statistics again from the log. Stop the server first."

    def handle(self, **options: Any) -> None:
        try:
            self.stdout.write(f"Rebuilt from the logs of {rebuild()} tables.")
        except Refusal as refusal:
            raise CommandError(in_english(refusal.message)) from None
