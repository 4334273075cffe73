"""Refuse a request body past the limit as it arrives. Daphne would otherwise store all of it before Django looks."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings

_TOO_LARGE = b"The request is too large.\n"


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._refuse_past_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._refuse_past_limit(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self.refused:
            super().requestReceived(command, path, version)

    def _refuse_past_limit(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.refused:
            self.refused = True
            headers = b"Connection: close\r\nContent-Type: text/plain\r\nContent-Length: %d" % len(_TOO_LARGE)
            self.channel.write(b"HTTP/1.1 413 Content Too Large\r\n%s\r\n\r\n%s" % (headers, _TOO_LARGE))
            self.channel.loseConnection()


def limit_request_bodies(factory: Any) -> None:
    build = factory.buildProtocol

    def build_bounded(address: object) -> object:
        protocol = build(address)
        protocol.requestFactory = _BoundedRequest
        return protocol

    factory.buildProtocol = build_bounded
