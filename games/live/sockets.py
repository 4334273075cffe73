"""What every socket shares: the origin check, the limit on sockets, and a dispatch loop with no overhead."""

import time
from collections import Counter
from typing import Any

from channels.consumer import AsyncConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from web.advice import advise_on_host, advise_on_origin
from web.limits import client_at

SOCKETS_PER_CLIENT = 400  # in each web process

connected: set["Socket"] = set()
_by_client: Counter[str] = Counter()


class Socket(AsyncConsumer):
    """News reaches sockets through their process's one subscription, so they need no channel of their own."""

    base_send: Any
    address: str
    client: str
    last_sent = 0.0
    closed = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self.address = scope["client"][0]
        self.client = client = client_at(self.address)
        await receive()
        if not self._same_origin() or _by_client[client] >= SOCKETS_PER_CLIENT * settings.RATE_LIMIT_FACTOR:
            await self.close()
            return
        _by_client[client] += 1
        try:
            await send({"type": "websocket.accept"})
            await self.opened()
            connected.add(self)
            while (message := await receive())["type"] == "websocket.receive":
                if not self.closed:
                    await self.received(message.get("text") or message.get("bytes") or "")
        finally:
            connected.discard(self)
            _by_client[client] -= 1
            if not _by_client[client]:
                del _by_client[client]
            self.ended()

    async def opened(self) -> None:
        pass

    async def received(self, data: str | bytes) -> None:
        await self.close()

    def ended(self) -> None:
        pass

    async def keep_alive(self) -> None:
        """Called when nothing has been sent for a while."""

    async def send_text(self, text: str) -> None:
        if not self.closed:
            self.last_sent = time.monotonic()
            await self.base_send({"type": "websocket.send", "text": text})

    async def close(self) -> None:
        self.closed = True
        await self.base_send({"type": "websocket.close"})

    def _same_origin(self) -> bool:
        """Cookies ignore ports, so Channels' check of the host name alone would let another local site in."""
        headers = dict(self.scope["headers"])
        host, origin = (headers.get(name, b"").decode("latin-1").lower() for name in (b"host", b"origin"))
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            advise_on_host(host)
            return False
        if origin not in (f"http://{host}", f"https://{host}"):
            advise_on_origin(origin, host)
            return False
        return True
