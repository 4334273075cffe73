"""Whether the parts that a table needs are working, and `/healthz` and `/metrics`, which tell monitors."""

import time
from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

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


class ProbeMiddleware(MiddlewareMixin):
    """Monitors call a process by its own address, so this comes before the host check."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path == "/healthz":
            parts = health()
            return JsonResponse(
                parts, status=200 if all(parts.values()) else 503, headers={"Cache-Control": "no-store"}
            )
        if request.path == "/metrics":
            token = settings.METRICS_TOKEN
            if token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
                return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
            return HttpResponseNotFound()
        return None
