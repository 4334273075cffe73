"""Telling whether a backup is still as it was made.

A backup is a SQLite file followed by its SHA-256, which SQLite ignores. Those of 1.0.0 have no checksum, so they are
held against what their contents must satisfy.
"""

import hashlib
import os
import struct
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import CommandError
from django.db import connection
from tqdm import tqdm

from games import log
from games.models import Event
from hearts.refusal import Refusal
from hearts.table.audit import audited
from server.copying import stored_models

# In SQLite's header, so that a backup whose end is lost can't pass for one that never had a checksum.
APPLICATION_ID = int.from_bytes(b"MHrt")
NOT_A_BACKUP = "That is not a file made by the backup command."
_HEADER = struct.Struct(">16sH10xI36xI")  # the format's name, the size of a page, the pages, the application's id
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class BackupError(CommandError):
    """Why a backup can't be made or restored, for the operator."""


class Damaged(Exception):
    """Its text is a sentence on what is wrong."""


def append_checksum(path: Path) -> None:
    with path.open("r+b") as file:
        file.write(hashlib.file_digest(file, "sha256").digest())
        file.flush()
        os.fsync(file.fileno())


def take_checksum(path: Path) -> bytes | None:
    """Cuts the checksum, if it has one, off a backup of the right length."""
    with path.open("r+b") as file:
        name, page_size, pages, application = _HEADER.unpack(file.read(_HEADER.size).ljust(_HEADER.size, b"\0"))
        if name != b"SQLite format 3\0":
            raise BackupError(NOT_A_BACKUP)
        end = pages * (65_536 if page_size == 1 else page_size)
        expected, size = end + (_CHECKSUM_BYTES if application else 0), path.stat().st_size
        if size != expected:
            raise Damaged(f"It should be {expected:,} bytes long, and is {size:,}.")
        file.seek(end)
        checksum = file.read()
        file.truncate(end)
    return checksum or None


def check_checksum(path: Path, checksum: bytes) -> None:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").digest() != checksum:
            raise Damaged("Its checksum does not match.")


def check_structure() -> None:
    """Of the open file: its pages, its indexes against their tables, and its constraints."""
    cursor = connection.cursor()
    if cursor.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged("It fails SQLite's integrity check.")
    if cursor.execute("PRAGMA foreign_key_check").fetchone():
        raise Damaged("A row in it refers to one that is missing.")


def check_contents(key: str) -> None:
    """Of the open file, once migrated: every row can be read, the key fits, and every game follows the rules."""
    for model in stored_models():
        for _row in model._base_manager.values_list().iterator():
            pass
    # Not every session, since some may be from before a change of key.
    sessions = Session.objects.values_list("session_data", flat=True)
    if sessions.exists() and not any(_is_signed(session, key) for session in sessions.iterator()):
        raise Damaged("Its secret key signed none of its sessions. If the server had HEARTS_SECRET_KEY, set it.")
    tables = list(Event.objects.order_by().values_list("table", flat=True).distinct())
    for table in tqdm(tables, unit=" tables", leave=False, disable=None):
        try:
            audited(log.read(table))
        except (Refusal, ValueError):
            raise Damaged(f"The log of table {table} does not follow the rules.") from None


def _is_signed(session: str, key: str) -> bool:
    with suppress(signing.BadSignature):
        signing.loads(session, key, SessionStore().key_salt, fallback_keys=[settings.SECRET_KEY])
        return True
    return False
