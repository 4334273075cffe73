"""What the operator chooses through the environment. docs/operating.md lists it.

Every variable is read here, so that one which can't work stops any command at its start, with the reason.
"""

import os
import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from platformdirs import user_data_path

from server.environment import parsing

Value = TypeVar("Value")


def refuse(name: str, reason: object) -> NoReturn:
    raise SystemExit(f"{name} can't be used. {reason}")


def _read(name: str, parse: Callable[[str], Value], default: Value) -> Value:
    """An empty variable counts as unset. Not through django-environ, which takes a leading $ for another variable."""
    text = os.environ.get(name, "").strip()
    try:
        return parse(text) if text else default
    except ValueError as error:
        refuse(name, error)


DATA_DIR = _read("HEARTS_DATA_DIR", parsing.folder, user_data_path("moonshot-hearts", appauthor=False))
PUBLIC_URL = _read("HEARTS_URL", parsing.public_url, "")
MORE_HOSTS: list[str] = _read("HEARTS_HOSTS", parsing.hosts, [])
PROXIES = _read("HEARTS_PROXIES", parsing.networks, None)
DATABASE: dict[str, Any] = _read("DATABASE_URL", parsing.database, {})
REDIS_URL = _read("REDIS_URL", parsing.redis_url, "")
EMAIL_URL = _read("EMAIL_URL", parsing.email_url, "")
EMAIL_FROM = _read("EMAIL_FROM", parsing.sender, "")
LIMIT_FACTOR = _read("HEARTS_LIMIT_FACTOR", parsing.factor, 1)
METRICS_TOKEN = _read("HEARTS_METRICS_TOKEN", parsing.token, "")
LOG_LEVEL = _read("HEARTS_LOG_LEVEL", parsing.log_level, "WARNING")


def data_folder() -> Path:
    """`DATA_DIR`, made if it is missing."""
    try:
        DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(unwritable(error)) from None
    return DATA_DIR


def secret_key() -> str:
    given = os.environ.get("HEARTS_SECRET_KEY", "")
    if re.fullmatch(r"\$\{?[A-Z_][A-Z0-9_]*\}?", given):
        refuse("HEARTS_SECRET_KEY", "It is the name of a variable, which anyone could guess. Give the key itself.")
    # Such a key may have been ignored for a generated one. To switch unasked would cost every guest their games.
    if given.startswith("$") and (DATA_DIR / "secret-key").exists() and given != _stored_secret_key():
        refuse(
            "HEARTS_SECRET_KEY",
            f"It starts with $, and sessions may be signed with {DATA_DIR / 'secret-key'} instead. "
            "Unset it to keep everyone signed in, or delete that file to use it.",
        )
    return given or _stored_secret_key()


def _stored_secret_key() -> str:
    """The key in the data folder, made at the first start. Several processes may start at once."""
    path = data_folder() / "secret-key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                os.fsync(draft.fileno())
                path.hardlink_to(draft.name)
        key = path.read_text().strip()
    except OSError as error:
        raise SystemExit(unwritable(error)) from None
    return key or refuse(str(path), "It is empty. Put the key back, or delete the file to have a new one made.")


def unwritable(error: OSError) -> str:
    return f"Can't write to the data folder {DATA_DIR} ({error.strerror}). Set HEARTS_DATA_DIR to another."
