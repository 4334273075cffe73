"""`/healthz` and `/metrics`. Monitors call a process by its own address, so these come before the host check."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from server.health import health


class ProbeMiddleware(MiddlewareMixin):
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
