"""A long export as lines of JSON, sent as they are made, without slowing the tables."""

import asyncio
import time
import zlib
from collections.abc import AsyncIterator, Iterator

import msgspec
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip

from games.live.threads import DatabaseThreads
from replays.api.frame import HEADERS

NDJSON = "application/x-ndjson"

# All exports share one thread and its connection, however many there are.
_exporter = DatabaseThreads(1, "export")
_turn = asyncio.Lock()


def stream(request: HttpRequest, items: Iterator[object]) -> StreamingHttpResponse:
    """Django would read a plain iterator to its end before sending anything, so this one is asynchronous."""
    connection.close()  # or the request would hold it to the last line
    lines, headers = _lines(items), HEADERS | {"Vary": "Accept-Encoding"}
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        lines, headers = _gzipped(lines), headers | {"Content-Encoding": "gzip"}
    return StreamingHttpResponse(lines, content_type=NDJSON, headers=headers)


async def _lines(items: Iterator[object]) -> AsyncIterator[bytes]:
    while True:
        async with _turn:
            started = time.perf_counter()
            item = await _exporter.run(next, items, None)
            # Resting as long as it worked leaves the tables at least half of Python's lock.
            await asyncio.sleep(time.perf_counter() - started)
        if item is None:
            return
        yield msgspec.json.encode(item) + b"\n"


async def _gzipped(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """One gzip stream. Django's middleware starts a new one for each chunk, and many clients read only the first."""
    compressor = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    async for chunk in chunks:
        yield compressor.compress(chunk) + compressor.flush(zlib.Z_SYNC_FLUSH)
    yield compressor.flush()
