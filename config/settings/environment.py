"""What the operator chooses through the environment. docs/operating.md lists it."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import environ
from platformdirs import user_data_path

env = environ.Env()

DATA_DIR = Path(env.str("HEARTS_DATA_DIR", "") or user_data_path("moonshot-hearts", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().absolute()
# The address that players use, where a proxy stands in front.
PUBLIC_URL: str = env.str("HEARTS_URL", "").rstrip("/")
REDIS_URL: str = env.str("REDIS_URL", "")


def data_folder() -> Path:
    """`DATA_DIR`, made if it is missing."""
    try:
        DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(unwritable(error)) from None
    return DATA_DIR


def stored_secret_key() -> str:
    """The key in the data folder, made at the first start. Several processes may start at once."""
    path = data_folder() / "secret-key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                path.hardlink_to(draft.name)
        return path.read_text().strip()
    except OSError as error:
        raise SystemExit(unwritable(error)) from None


def unwritable(error: OSError) -> str:
    return f"Can't write to the data folder {DATA_DIR} ({error.strerror}). Set HEARTS_DATA_DIR to another."
