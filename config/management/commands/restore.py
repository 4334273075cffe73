import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.backups import restore
from config.settings.environment import data_folder


class Command(BaseCommand):
    help = "Fill an empty database, SQLite or PostgreSQL, from a backup. Start the server afterwards."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a backup, or - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        with tempfile.TemporaryDirectory(dir=data_folder()) as folder:
            scratch = Path(folder, "backup")
            try:
                with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source, scratch.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
            except OSError as error:
                raise CommandError(f"Can't read {file}: {error.strerror}.") from None
            restore(scratch)
        self.stdout.write("Restored.")
