"""Every HTTP request waits for its client's turn, and what the server holds in memory for a client is bounded."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings

from hearts.refusal import Refusal
from server.pages.asgi import Application, Message, Receive, Scope, Send, refuse_for_now
from web.limits import client_at
from web.turns import Turns, too_much_at_once

# For one client: the bodies of requests that are not yet answered, and answers that it has not yet read.
HELD_BYTES = 32_000_000
LONGEST_REST = 0.1  # seconds; a request that takes longer is waiting, not working
STREAM_BYTES = 1_000_000  # what an answer of unknown length counts for


class Lane(NamedTuple):
    """Requests wait only for others in their lane."""

    turns: Turns
    application: Application
    # Its work holds this process's GIL, so a client with more in line rests as long as it worked.
    rests: bool = False


class Admission:
    """A turn lasts until the answer begins, or the work ends if the client has gone. Slow readers hold none."""

    def __init__(self, lane_of: Callable[[Scope], Lane]) -> None:
        self._lane_of = lane_of
        self._held: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = [await receive()]
        while body[-1].get("more_body"):
            body.append(await receive())
        if body[-1]["type"] == "http.disconnect":
            return
        request = _Request(scope, self._lane_of(scope), self._held, deque(body), receive, send)
        del body  # so that each part is freed once the application has read it
        try:
            admitted = await request.wait_for_turn()
        except Refusal as refusal:
            await refuse_for_now(refusal, scope, send)
        else:
            if admitted:
                await request.lane.application(scope, request.receive, request.send)
        finally:
            request.end()


class _Request:
    def __init__(
        self, scope: Scope, lane: Lane, held: Counter[str], body: deque[Message], receive: Receive, send: Send
    ) -> None:
        self.lane, self._client = lane, client_at(scope["client"][0])
        self._held, self._body, self._send = held, body, send
        self._bytes, self._has_turn, self._began = 0, False, 0.0
        self._hang_up = asyncio.ensure_future(receive())  # the only message that can follow the body
        self._hold(sum(len(part.get("body", b"")) for part in body))

    async def wait_for_turn(self) -> bool:
        """False if the client hung up first."""
        self._require_room()
        taking = asyncio.create_task(self._take_turn())
        try:
            await asyncio.wait([taking, self._hang_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            taking.cancel()
        if not taking.done():
            return False
        taking.result()
        self._require_room()
        return True

    async def receive(self) -> Message:
        return self._body.popleft() if self._body else await self._hang_up

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            lengths = (int(value) for name, value in message["headers"] if name.lower() == b"content-length")
            self._hold(next(lengths, STREAM_BYTES))
            self._give_back_turn()
        await self._send(message)

    def end(self) -> None:
        self._hang_up.cancel()
        self._give_back_turn()
        self._hold(-self._bytes)

    async def _take_turn(self) -> None:
        await self.lane.turns.take(self._client)
        self._has_turn, self._began = True, time.monotonic()

    def _give_back_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            worked = min(time.monotonic() - self._began, LONGEST_REST)
            self.lane.turns.give_back(self._client, worked if self.lane.rests else 0)

    def _hold(self, count: int) -> None:
        self._bytes += count
        self._held[self._client] += count
        if not self._held[self._client]:
            del self._held[self._client]

    def _require_room(self) -> None:
        if self._held[self._client] > HELD_BYTES * settings.RATE_LIMIT_FACTOR:
            raise too_much_at_once()
