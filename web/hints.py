"""Lines in the log for an operator whose address or proxy is set up wrongly."""

import logging
from threading import Lock

from cachetools import TTLCache

logger = logging.getLogger(__name__)

# Scanners make the same mistakes all day, so no hint is repeated, and only so many are given, in ten minutes.
_given: TTLCache[tuple[str, ...], None] = TTLCache(maxsize=50, ttl=600)
_lock = Lock()
_LONGEST_VALUE = 200


def hint(message: str, **values: str) -> None:
    values = {name: value[:_LONGEST_VALUE] for name, value in values.items()}
    key = (message, *values.values())
    with _lock:
        if key in _given or len(_given) == _given.maxsize:
            return
        _given[key] = None
    logger.warning(message, extra=values)


def hint_at_host(host: str) -> None:
    hint("Refused an unknown host. If players use this name, set HEARTS_URL, or add it to HEARTS_HOSTS.", host=host)


def hint_at_origin(origin: str, host: str) -> None:
    hint("Refused another origin. If players use that address, set HEARTS_URL to it.", origin=origin, host=host)
