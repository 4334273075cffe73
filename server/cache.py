"""The cache of a cluster. Sign-in limits are counted in it, so it must neither fail nor stop counting."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_AFTER = 5  # seconds; a Redis that hangs would otherwise cost a time-out at every call

_retry_at: dict[str, float] = {}  # by location, since each thread has a backend of its own


def _on_either(method: str) -> Callable[..., Any]:
    def call(self: "RedisOrMemoryCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= _retry_at.get(self.location, 0):
            try:
                return getattr(self.redis, method)(*args, **kwargs)
            except RedisError as error:
                _retry_at[self.location] = time.monotonic() + RETRY_AFTER
                logger.warning("Redis is away, so this process caches for itself", extra={"error": str(error)})
        return getattr(self.memory, method)(*args, **kwargs)

    return call


class _SharedRedis(RedisCache):
    def clear(self) -> None:
        """Only the cache's own keys. Django would empty the whole database, with the queued tasks."""
        client = self._cache.get_client(write=True)
        for key in client.scan_iter(self.make_key("*"), count=1000):
            client.delete(key)


class RedisOrMemoryCache(BaseCache):
    """Redis, and this process's memory while Redis is away."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.location = location
        self.redis = _SharedRedis(location, params)
        self.memory = LocMemCache(location, {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    add = _on_either("add")
    get = _on_either("get")
    set = _on_either("set")
    touch = _on_either("touch")
    incr = _on_either("incr")
    delete = _on_either("delete")
    clear = _on_either("clear")
