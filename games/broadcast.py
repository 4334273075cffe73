"""News for every web process, over the channel layer.

Each process holds one subscription, and whatever has gathered goes out as one message, so the layer's cost is paid
once a commit and not once a socket. News holds hidden cards: only rooms read it, and they redact.
"""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator
from threading import Lock, Thread
from typing import TypeAlias

import msgspec
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.utils.module_loading import import_string

from hearts.messages import Message
from hearts.table.events import Entry

logger = logging.getLogger(__name__)

GROUP = "news"
# Only a cluster installs Redis's client, and the layer in memory never fails.
_OUTAGES: tuple[type[Exception], ...] = (import_string("redis.RedisError"),) if settings.REDIS_URL else ()


class NewEntries(msgspec.Struct, tag=True, array_like=True):
    table: str
    entries: list[Entry]


class NewChat(msgspec.Struct, tag=True, array_like=True):
    table: str


class Present(msgspec.Struct, tag=True, array_like=True):
    """The players who have a forming table open in one process."""

    table: str
    players: list[int]


class PlayerChanged(msgspec.Struct, tag=True, array_like=True):
    player: int


class ModeratorMessage(msgspec.Struct, tag=True, array_like=True):
    """From the moderators to one player, at whatever tables they have open."""

    player: int
    message: Message
    link: str = ""


class LobbyChanged(msgspec.Struct, tag=True, array_like=True):
    pass


News: TypeAlias = NewEntries | NewChat | Present | PlayerChanged | ModeratorMessage | LobbyChanged

_decode = msgspec.msgpack.Decoder(list[News]).decode
_outbox: deque[News] = deque(maxlen=10_000)
_sending: asyncio.Task[None] | None = None
_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = Lock()


def send_from(loop: asyncio.AbstractEventLoop) -> None:
    """A web process names its own loop: the in-memory layer is not safe from any other."""
    global _loop
    _loop = loop


def announce(*news: News) -> None:
    """Safe from any thread, and never waits."""
    global _loop
    with _loop_lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            Thread(target=_loop.run_forever, name="broadcast", daemon=True).start()
    _outbox.extend(news)
    _loop.call_soon_threadsafe(_start_sending)


async def listen() -> AsyncIterator[list[News]]:
    layer = _layer()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            break
        except _OUTAGES as error:
            logger.warning("Could not subscribe", extra={"error": str(error)})
            await asyncio.sleep(1)
    while True:
        yield _decode((await layer.receive(channel))["news"])


def _start_sending() -> None:
    global _sending
    if _sending is None or _sending.done():
        _sending = asyncio.create_task(_send())


async def _send() -> None:
    while _outbox:
        news = [_outbox.popleft() for _ in range(len(_outbox))]
        try:
            await _layer().group_send(GROUP, {"type": "news", "news": msgspec.msgpack.encode(news)})
        except _OUTAGES as error:
            logger.warning("Could not broadcast", extra={"error": str(error)})


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None
    return layer
