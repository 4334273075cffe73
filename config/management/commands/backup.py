import tempfile
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.backups import back_up


class Command(BaseCommand):
    help = "Write everything, the secret key included, to one new file. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists. Choose a new name.")
        try:
            # Only a whole backup ever bears the name.
            with tempfile.TemporaryDirectory(dir=file.parent) as folder:
                draft = Path(folder, "draft")
                draft.touch(mode=0o600)
                back_up(draft)
                draft.rename(file)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {file}")
