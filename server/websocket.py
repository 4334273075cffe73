"""Daphne's WebSocket protocol, made safe to write to at any time, and cheap to open and to forget."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol


class _Protocol(WebSocketProtocol):  # type: ignore[misc]
    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Autobahn raises once either side has begun to close, which would cut a room's frame off from the other seats.
        if self.state == self.STATE_OPEN:
            # `sendMessage` would hold our frames to the size limit that is meant for those we receive.
            payload = content.encode() if isinstance(content, str) else content
            self.sendPreparedMessage(self.factory.prepareMessage(payload, binary))

    # Daphne leaves two reference cycles a socket. Without them, a closed socket is freed with no full collection.

    def onOpen(self) -> None:
        self.transport.producer.requests.clear()
        self.transport.unregisterProducer()

    def connectionLost(self, reason: object) -> None:
        super().connectionLost(reason)
        self.is_closed.addBoth(lambda _: None)


def tune_sockets(factory: Any) -> None:
    factory.setProtocolOptions(
        # Pinging even a socket that keeps sending drops one that has stopped reading, before its backlog grows.
        autoPingInterval=20,
        autoPingRestartOnAnyTraffic=False,
        # Autobahn rounds its timers down to a whole second, so its default of 1 s may reset a connection at once,
        # and with it the goodbye that says why.
        closeHandshakeTimeout=10,
    )
    # As class attributes, the options are not copied, and formatted for a debug log, for every socket.
    options = {name: getattr(factory, name) for name in _Protocol.CONFIG_ATTRS}
    options["perMessageCompressionAccept"] = staticmethod(options["perMessageCompressionAccept"])
    factory.protocol = type("Protocol", (_Protocol,), options | {"CONFIG_ATTRS": ()})
