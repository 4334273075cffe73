"""The archive process: the same Django as its web process, serving the requests that `relay` hands it."""

import asyncio
import gc
import logging
import os
import sys
from queue import SimpleQueue
from threading import Thread
from typing import IO

import django
from django.conf import settings

from games import broadcast
from server.environment import REDIS_URL
from server.pages.asgi import Application, Message, OneThreadHandler
from server.pages.pipe import Announcement, Begin, End, Packet, Part, Sent, Task, read_packets, write_packets
from web import celery
from web.processes import take_pipes

logger = logging.getLogger(__name__)

_outbox: SimpleQueue[Packet | None] = SimpleQueue()
_requests: dict[int, "_Request"] = {}


class _Request:
    def __init__(self, begin: Begin, application: Application) -> None:
        self.inbox: asyncio.Queue[Message] = asyncio.Queue()
        self.sent = asyncio.Event()
        self._number = begin.request
        self.task = asyncio.create_task(self._serve(begin, application))

    async def _serve(self, begin: Begin, application: Application) -> None:
        try:
            await application(begin.scope, self.inbox.get, self._send)
        except Exception:
            logger.exception("Could not finish an answer", extra={"path": begin.scope["path"]})
        finally:
            del _requests[self._number]
            _outbox.put(End(self._number))

    async def _send(self, message: Message) -> None:
        self.sent.clear()
        _outbox.put(Part(self._number, message))
        if message.get("more_body"):
            await self.sent.wait()


def _act_on(packet: Packet, application: Application) -> None:
    match packet:
        case Begin(number, _, allowed_hosts):
            settings.ALLOWED_HOSTS = allowed_hosts
            _requests[number] = _Request(packet, application)
        case Part(number, message) if number in _requests:
            _requests[number].inbox.put_nowait(message)
        case Sent(number) if number in _requests:
            _requests[number].sent.set()
        case End(number) if number in _requests:
            _requests[number].inbox.put_nowait({"type": "http.disconnect"})


def _listen(pipe: IO[bytes], loop: asyncio.AbstractEventLoop, application: Application) -> None:
    for packet in read_packets(pipe):
        loop.call_soon_threadsafe(_act_on, packet, application)
    os._exit(0)  # The server has stopped, so nobody is left to answer. The database undoes what is unfinished.


async def _serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    loop = asyncio.get_running_loop()
    broadcast.send_from(loop)
    Thread(target=write_packets, args=(_outbox, answers)).start()
    Thread(target=_listen, args=(requests, loop, OneThreadHandler())).start()
    if REDIS_URL:
        await loop.create_future()
    # Without Redis, the broker and the channel layer that count are in the web process's memory.
    celery.send_with(lambda name, args: _outbox.put(Task(name, args)))
    async for news in broadcast.listen():
        _outbox.put(Announcement(news))


if __name__ == "__main__":
    pipes = take_pipes()
    # A thread that has SQLite's write lock gives up the GIL at every statement, and must get it back soon.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(50_000)  # as in server.cli
    django.setup(set_prefix=False)
    asyncio.run(_serve(*pipes))
