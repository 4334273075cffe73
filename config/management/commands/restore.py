import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.backups import restore


class Command(BaseCommand):
    help = "Fill an empty database, SQLite or PostgreSQL, from a backup. Start the server afterwards."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        with tempfile.TemporaryDirectory() as folder:
            try:
                scratch = shutil.copyfile(file, Path(folder, "backup"))
            except OSError as error:
                raise CommandError(f"Can't read {file}: {error.strerror}.") from None
            restore(scratch)
        self.stdout.write(f"Restored {file}")
