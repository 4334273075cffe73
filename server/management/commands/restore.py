import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from server.backups import prepare, restore
from server.environment import data_folder


class Command(BaseCommand):
    help = "Fill an empty database, SQLite or PostgreSQL, from a backup. Start the server afterwards."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a backup, or - for standard input")
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--check", action="store_true", help="only check the backup; the server may be running")
        how.add_argument(
            "--accept-damage", action="store_true", help="restore a backup in which bytes have changed, if it opens"
        )

    def handle(self, *, file: str, check: bool, accept_damage: bool, verbosity: int, **options: Any) -> None:
        with tempfile.TemporaryDirectory(dir=data_folder()) as folder:
            _fetch(file, scratch := Path(folder, "backup"))
            try:
                key = prepare(scratch, accept_damage=accept_damage)
                if not check:
                    restore(scratch, key)
            except (DatabaseError, OSError) as error:
                reason = str(error).partition("\n")[0]
                raise CommandError(f"The restore failed ({reason}).") from error
        if os.environ.get("HEARTS_SECRET_KEY") and key != settings.SECRET_KEY:
            self.stderr.write("HEARTS_SECRET_KEY is not the backup's key. Unset it, or everyone may be signed out.")
        if verbosity:
            self.stdout.write("No damage was found." if check else "Restored.")


def _fetch(file: str, scratch: Path) -> None:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source, scratch.open("wb") as copy:
            shutil.copyfileobj(source, copy)
    except OSError as error:
        raise CommandError(f"Can't read {file}: {error.strerror}.") from None
