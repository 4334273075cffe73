"""A backup is one SQLite file, whichever database it came from, and restores into either."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import CharField, FloatField, IntegerField, Model, TextField
from tqdm import tqdm

from accounts.models import Player
from config.settings.environment import data_folder
from games.models import Event

_FILE = "backup"
_BATCH = 5000
_PLAIN = (CharField, FloatField, IntegerField, TextField)  # both databases take these as they are


def back_up(path: Path) -> None:
    """`path` must be an empty file."""
    _snapshot(path)
    with _opened(path):
        # Sessions are signed with the key, and a guest is known by nothing else.
        connections[_FILE].cursor().execute("CREATE TABLE secret_key AS SELECT %s AS value", [settings.SECRET_KEY])


@contextmanager
def on_a_copy() -> Iterator[None]:
    """Meanwhile, this thread's database is a snapshot in the data folder."""
    with TemporaryDirectory(dir=data_folder()) as folder:
        _snapshot(path := Path(folder, "copy"))
        with _opened(path, DEFAULT_DB_ALIAS):
            yield


def restore(path: Path) -> None:
    """Fill an empty database from a scratch copy of a backup, which is first migrated to this version."""
    with _opened(path):
        try:
            (key,) = connections[_FILE].cursor().execute("SELECT value FROM secret_key").fetchone()
        except DatabaseError:
            raise CommandError("That is not a file made by the backup command.") from None
        for alias in (_FILE, DEFAULT_DB_ALIAS):
            call_command("migrate", database=alias, verbosity=0, skip_checks=True)
        if _migrations(_FILE) - _migrations(DEFAULT_DB_ALIAS):
            raise CommandError("That backup is from a newer version. Upgrade first.")
        if Player.objects.exists() or Event.objects.exists():
            raise CommandError("This database already has players or games. Restore into an empty one.")
        _copy(_FILE, DEFAULT_DB_ALIAS)
    key_file = data_folder() / "secret-key"
    key_file.touch(mode=0o600)
    key_file.write_text(key)


def _snapshot(path: Path) -> None:
    """A consistent copy, taken while the server runs."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [str(path)])
        return
    with _opened(path):
        call_command("migrate", database=_FILE, verbosity=0, skip_checks=True)
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _copy(DEFAULT_DB_ALIAS, _FILE)


@contextmanager
def _opened(path: Path, alias: str = _FILE) -> Iterator[None]:
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[_FILE] = connections.configure_settings({DEFAULT_DB_ALIAS: file})[DEFAULT_DB_ALIAS]
    connections[alias].close()
    connections[alias] = DatabaseWrapper(connections.settings[_FILE], alias)
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias]


def _migrations(alias: str) -> set[tuple[str, str]]:
    return set(MigrationRecorder(connections[alias]).applied_migrations())


def _copy(source: str, target: str) -> None:
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    models = [model for model in models if model._meta.managed]
    database = connections[target]
    total = sum(model._base_manager.using(source).count() for model in models)
    with transaction.atomic(target), database.cursor() as cursor, tqdm(total=total, unit=" rows", disable=None) as bar:
        for model in models:
            # Migrating leaves rows of its own, such as permissions, under other ids.
            if model._base_manager.using(target).exists():
                cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
        for model in models:
            for count in _copy_rows(model, source, target):
                bar.update(count)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_rows(model: type[Model], source: str, target: str) -> Iterator[int]:
    """Not `bulk_create`, which would stamp `auto_now` fields afresh."""
    database, fields = connections[target], model._meta.concrete_fields
    into = database.ops.quote_name(model._meta.db_table)
    into += f" ({', '.join(database.ops.quote_name(str(field.column)) for field in fields)})"
    stored = [getattr(field, "target_field", field) for field in fields]
    converted = [(place, field) for place, field in enumerate(stored) if not isinstance(field, _PLAIN)]
    rows = model._base_manager.using(source).order_by().values_list(*(field.attname for field in fields))
    remaining = map(list, rows.iterator(_BATCH))
    while batch := list(islice(remaining, _BATCH)):
        for place, field in converted:
            for row in batch:
                row[place] = field.get_db_prep_save(row[place], database)
        if database.vendor == "sqlite":
            database.cursor().executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})", batch)
        else:
            with database.cursor().copy(f"COPY {into} FROM STDIN") as copy:
                for row in batch:
                    copy.write_row(row)
        yield len(batch)
