"""Daphne, set up the same way for `play` and `serve`."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import Callable

from django.core.management import CommandError

from games.live.protocol import MAX_MESSAGE_BYTES


def require_free_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except OverflowError:
        raise CommandError("A port is a number from 1 to 65535.") from None
    except OSError as error:
        problem = "is in use" if error.errno == errno.EADDRINUSE else f"can't be opened ({error.strerror})"
        raise CommandError(f"Port {port} {problem}. Choose another with --port.") from None


def serve(host: str, port: int, *, behind_proxy: bool = False, on_ready: Callable[[], object] = lambda: None) -> None:
    # Importing Daphne creates its event loop, so the faster kind must be chosen first.
    if sys.platform != "win32":
        import resource

        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))

    from daphne.server import Server, twisted_loop

    from config.asgi import application
    from config.bodies import limit_request_bodies
    from games.live import background

    def ready() -> None:
        # Pinging even a socket that keeps sending drops one that has stopped reading, before its backlog grows.
        server.ws_factory.setProtocolOptions(autoPingInterval=20, autoPingRestartOnAnyTraffic=False)
        limit_request_bodies(server.http_factory)
        twisted_loop.call_soon(background.start)
        twisted_loop.call_soon(on_ready)
        # A full collection stalls every table. These keep start-up's objects out of it, and let it come only when
        # objects have really piled up, as the cycles of closed sockets do, and not from the churn of moves.
        gc.freeze()
        gc.set_threshold(10_000, 1, 2)
        # The loop gives up Python's lock at every write, and would wait 5 ms to get it back from a busy thread.
        sys.setswitchinterval(0.0005)

    server = Server(
        application,
        endpoints=[f"tcp:port={port}:interface={host}:backlog=4096"],
        ping_interval=float("inf"),
        websocket_timeout=-1,
        websocket_handshake_timeout=20,
        # Far enough above the protocol's limit that a slightly long message gets a refusal that it can read.
        websocket_max_message_size=16 * MAX_MESSAGE_BYTES,
        websocket_max_frame_size=16 * MAX_MESSAGE_BYTES,
        proxy_forwarded_address_header="X-Forwarded-For" if behind_proxy else None,
        proxy_forwarded_proto_header="X-Forwarded-Proto" if behind_proxy else None,
        ready_callable=ready,
    )
    server.run()
