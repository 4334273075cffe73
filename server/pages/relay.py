"""An ASGI application that hands its requests to the archive process."""

import asyncio
import logging
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from threading import Thread

from django.conf import settings

from games import broadcast
from hearts.refusal import Refusal
from server.pages.asgi import Message, Receive, Scope, Send, refuse_for_now
from server.pages.pipe import Announcement, Begin, End, Packet, Part, Sent, Task, read_packets, write_packets
from web.celery import enqueue
from web.processes import start_module

logger = logging.getLogger(__name__)


class Relay:
    """The process is started by the first request, and again by the first after it has died."""

    def __init__(self) -> None:
        self._archive: _Archive | None = None
        self._numbers = count()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._archive is None or self._archive.ended:
            self._archive = _Archive()
        archive, number, answered = self._archive, next(self._numbers), False
        answer = archive.answers[number] = asyncio.Queue()
        archive.outbox.put(Begin(number, scope, list(settings.ALLOWED_HOSTS)))
        forwarding = asyncio.create_task(archive.forward(number, receive))
        try:
            while (message := await answer.get()) is not None:
                answered = True
                await send(message)
                if message.get("more_body"):
                    archive.outbox.put(Sent(number))
        finally:
            forwarding.cancel()
            del archive.answers[number]
            archive.outbox.put(End(number))
        if not answered:
            await refuse_for_now(Refusal("unavailable", "That could not be done. Try again in a moment."), scope, send)


class _Archive:
    """The process, from its start to its end. Its threads are daemons, so they never keep the server from stopping."""

    def __init__(self) -> None:
        self.outbox: SimpleQueue[Packet | None] = SimpleQueue()
        self.answers: dict[int, asyncio.Queue[Message | None]] = {}
        self.ended = False
        self._loop = asyncio.get_running_loop()
        Thread(target=self._run, name="archive reader", daemon=True).start()

    async def forward(self, number: int, receive: Receive) -> None:
        while True:
            message = await receive()
            self.outbox.put(Part(number, message))
            if message["type"] == "http.disconnect":
                return

    def _run(self) -> None:
        # A loop that has closed, as the server stops, raises RuntimeError.
        with suppress(RuntimeError):
            try:
                process = start_module("server.pages.archive")
                assert process.stdout
                Thread(
                    target=write_packets, args=(self.outbox, process.stdin), name="archive writer", daemon=True
                ).start()
                for packet in read_packets(process.stdout):
                    self._loop.call_soon_threadsafe(self._act_on, packet)
                self.outbox.put(None)
                if status := process.wait():
                    logger.warning("The archive process died", extra={"status": status})
            finally:
                self._loop.call_soon_threadsafe(self._end)

    def _act_on(self, packet: Packet) -> None:
        match packet:
            case Part(number, message) if number in self.answers:
                self.answers[number].put_nowait(message)
            case End(number) if number in self.answers:
                self.answers[number].put_nowait(None)
            case Task(name, args):
                enqueue(name, *args)
            case Announcement(news):
                broadcast.announce(*news)

    def _end(self) -> None:
        self.ended = True
        for answer in self.answers.values():
            answer.put_nowait(None)
