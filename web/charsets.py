"""Queries and forms are UTF-8, whatever a request says."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class Utf8Middleware(MiddlewareMixin):
    """Django would decode even the query with the body's charset, which may name any of Python's codecs."""

    def process_request(self, request: HttpRequest) -> None:
        said, request.encoding = request.encoding or "utf-8", "utf-8"
        if request.content_type == "application/x-www-form-urlencoded" and said.lower() != "utf-8":
            raise BadRequest("A form must be sent as UTF-8.")
