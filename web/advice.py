"""Lines in the log for an operator whose address or proxy is set up wrongly."""

import logging
from threading import Lock

from cachetools import TTLCache

logger = logging.getLogger(__name__)

# Scanners make the same mistakes all day, so no line is repeated, and only so many are written, in ten minutes.
_given: TTLCache[tuple[str, ...], None] = TTLCache(maxsize=50, ttl=600)
_lock = Lock()
_LONGEST_VALUE = 200


def advise(message: str, **values: str) -> None:
    values = {name: value[:_LONGEST_VALUE] for name, value in values.items()}
    key = (message, *values.values())
    with _lock:
        if key in _given or len(_given) == _given.maxsize:
            return
        _given[key] = None
    logger.warning(message, extra=values)


def advise_on_host(host: str) -> None:
    advise("Refused an unknown host. If players use this name, set HEARTS_URL, or add it to HEARTS_HOSTS.", host=host)


def advise_on_origin(origin: str, host: str) -> None:
    advise("Refused another origin. If players use that address, set HEARTS_URL to it.", origin=origin, host=host)
