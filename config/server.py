"""Daphne, set up the same way for `play` and `serve`."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable

from django.core.management import CommandError

from games.live.protocol import MAX_MESSAGE_BYTES

_MOST_FILES = 10_240 if sys.platform == "darwin" else 100_000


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
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _MOST_FILES)), hard))

    from daphne.server import Server, twisted_loop

    from config.asgi import application
    from config.bodies import limit_request_bodies
    from config.garbage import collect_on_growth
    from config.websocket import tune_sockets
    from games.live import background

    def ready() -> None:
        tune_sockets(server.ws_factory)
        limit_request_bodies(server.http_factory)
        collect_on_growth(twisted_loop)
        twisted_loop.call_soon(background.start)
        twisted_loop.call_soon(on_ready)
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
