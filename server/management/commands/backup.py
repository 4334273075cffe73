import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from server.backups import back_up
from server.environment import data_folder


class Command(BaseCommand):
    help = "Write everything, the secret key included, to one new file. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a new file, a folder to put a dated file in, or - for standard output")

    def handle(self, *, file: str | Path, verbosity: int, **options: Any) -> None:
        try:
            if file == "-":
                _to_standard_output()
                return
            written = _to_file(Path(file), is_folder=str(file).endswith(("/", os.sep)))
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        except DatabaseError as error:
            reason = str(error).partition("\n")[0]
            raise CommandError(f"No backup was made ({reason}).") from error
        if verbosity:
            self.stdout.write(f"Backed up to {written}")


def _to_standard_output() -> None:
    if sys.stdout.isatty():
        raise CommandError("A backup can't be written to a terminal. Redirect the output, or name a file.")
    with _draft_in(data_folder()) as draft, draft.open("rb") as source:
        shutil.copyfileobj(source, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _to_file(file: Path, *, is_folder: bool) -> Path:
    if is_folder or file.is_dir():
        file /= f"hearts-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.backup"
    if file.exists():
        raise CommandError(f"{file} exists. Choose a new name.")
    with _draft_in(file.parent) as draft:
        return draft.rename(file)


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """A finished backup under a temporary name, so that only a whole one ever bears the real name."""
    with TemporaryDirectory(dir=folder) as scratch:
        (draft := Path(scratch, "draft")).touch(mode=0o600)
        back_up(draft)
        yield draft
