"""A `Refusal` that a view lets through becomes a page that gives the reason."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from hearts.refusal import Refusal

_STATUS = {"limit": 429, "too_large": 413, "no_table": 404, "barred": 403, "suspended": 403, "forbidden": 403}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, 400)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        return render(request, "refused.html", {"refusal": exception}, status=status_of(exception))
