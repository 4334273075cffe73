"""The reader's time zone, which `site/zone.js` keeps in a cookie."""

from collections.abc import Callable, Mapping
from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

_known = cache(available_timezones)


def zone_of(cookies: Mapping[str, str]) -> tzinfo:
    name = cookies.get("zone")
    return ZoneInfo(name) if name and name in _known() else UTC


def zone_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def in_readers_zone(request: HttpRequest) -> HttpResponse:
        with timezone.override(zone_of(request.COOKIES)):
            return get_response(request)

    return in_readers_zone
