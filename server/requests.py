"""Daphne's HTTP request, made to refuse at once what Django would see too late or could not even read."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.utils.http import parse_header_parameters

LINGER = 30  # seconds for which a refused body may go on arriving

_TOO_LARGE = b"The request is too large. The most that this server takes is %d MB.\n"
# Daphne fails on either if it is not ASCII. With the first, anyone could also choose the prefix of a page's links.
_UNUSED_HEADERS = (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol")


class _Request(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False

    def __init__(self, *args: Any) -> None:
        # Twisted would parse each form too, needlessly, and in the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._refuse_past_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._refuse_past_limit(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self.refused or self.server.stopping:
            self.loseConnection()
        else:
            super().requestReceived(command, path, version)

    def process(self) -> None:
        for name in _UNUSED_HEADERS:
            self.requestHeaders.removeHeader(name)
        if _is_readable(b",".join(self.requestHeaders.getRawHeaders(b"Content-Type", []))):
            super().process()
        else:
            self.basic_error(400, b"Bad Request", "Invalid Content-Type")

    def _refuse_past_limit(self, size: int) -> None:
        """Daphne would store the whole body before Django looks at its size.

        The rest is read and thrown away. To hang up on a sender that is still writing would reset the connection, and
        a proxy takes that for a dead server.
        """
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if size > limit and not self.refused:
            self.refused = True
            self.requestHeaders.removeHeader(b"Expect")  # or Twisted would follow the refusal with "100 Continue"
            body = _TOO_LARGE % (limit // 1_000_000)
            headers = b"Connection: close\r\nContent-Type: text/plain\r\nContent-Length: %d" % len(body)
            self.channel.write(b"HTTP/1.1 413 Content Too Large\r\n%s\r\n\r\n%s" % (headers, body))
            self.channel.callLater(LINGER, self.loseConnection)


def _is_readable(content_type: bytes) -> bool:
    """Django reads this header as it makes the request, where no error handler stands yet."""
    try:
        return parse_header_parameters(content_type.decode("latin-1"))[1].get("charset", "").isprintable()
    except (LookupError, ValueError):
        return False


def guard_requests(factory: Any) -> None:
    build = factory.buildProtocol

    def build_guarded(address: object) -> object:
        protocol = build(address)
        protocol.requestFactory = _Request
        return protocol

    factory.buildProtocol = build_guarded
