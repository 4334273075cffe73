"""A `Refusal` that a view lets through becomes a page that gives the reason, and so does a database that is away."""

import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from hearts.refusal import Refusal

_STATUS = {"limit": 429, "too_large": 413, "no_table": 404, "barred": 403, "suspended": 403, "forbidden": 403}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, 400)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        return render(request, "refused.html", {"refusal": exception}, status=status_of(exception))


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also hears of errors in middleware. It must not touch the database."""
    if not isinstance(sys.exception(), OperationalError):
        return defaults.server_error(request)
    if request.path.startswith("/api/"):
        problem = {"code": "unavailable", "message": "The server can't reach its database. Try again in a moment."}
        return JsonResponse(problem, status=503, headers={"Retry-After": "5"})
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
