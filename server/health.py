"""Whether the parts that a table needs are working."""

import time
from contextlib import suppress

from django.db import Error as DatabaseError

from games.models import Pulse
from games.tasks import WORKER_PULSE
from server.environment import REDIS_URL


def health() -> dict[str, bool]:
    """`workers` is true when a task has gone from beat through the broker to a worker in the last 15 s."""
    parts, now = {"database": False, "workers": False}, time.time()
    # A pulse from the future is one from before the clock was set back.
    lately = (now - 3 * WORKER_PULSE, now + 3 * WORKER_PULSE)
    with suppress(DatabaseError):
        parts["workers"] = Pulse.objects.filter(name="worker", seen__range=lately).exists()
        parts["database"] = True
    if REDIS_URL:
        import redis  # only a cluster installs it

        parts["redis"] = False
        with suppress(redis.RedisError), redis.Redis.from_url(REDIS_URL, socket_timeout=2) as client:
            parts["redis"] = bool(client.ping())
    return parts
