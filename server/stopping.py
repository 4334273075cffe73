"""Daphne's server, with a stop that lets requests finish and that nothing can hold up."""

import asyncio
import logging
import os
import signal
import time
from threading import Event, Thread
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import twisted_loop
from twisted.internet.defer import Deferred

from server.pages.backpressure import BackpressureServer

GRACE = 3  # seconds for the requests in flight
DEADLINE = 5  # seconds until the process ends, whatever its threads are doing
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class StoppableServer(BackpressureServer):
    """The first signal begins the stop, and a second ends the process at once. Every acknowledged move is on disk."""

    stopping = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, signal_handlers=False, **options)
        self._ports: list[Any] = []
        self._signalled = Event()

    def run(self) -> None:
        Thread(target=self._end_by_deadline, name="stopping", daemon=True).start()
        for number in _SIGNALS:
            signal.signal(number, self._on_signal)
        super().run()
        logging.disable()  # threads that are cut off from here on have nothing to report

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)

    def kill_all_applications(self) -> object:
        """Twisted waits for the result, and then drops every connection. Daphne's own waits for stuck requests too."""
        self.stopping = True
        for port in self._ports:
            port.stopListening()
        return Deferred.fromFuture(twisted_loop.create_task(self._finish_requests()))

    async def _finish_requests(self) -> None:
        until = time.monotonic() + GRACE
        while True:
            unanswered = any(
                isinstance(protocol, WebRequest) and "application_instance" in details and not protocol.finished
                for protocol, details in self.connections.items()
                if "disconnected" not in details
            )
            await asyncio.sleep(0.02)  # after the last answer too, so that it is written out
            if not unanswered or time.monotonic() > until:
                return

    def _on_signal(self, *_: object) -> None:
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        self._signalled.set()
        twisted_loop.call_soon_threadsafe(self.stop)

    def _end_by_deadline(self) -> None:
        """Python waits for its thread pools before it exits, and one of them may be waiting for the database."""
        self._signalled.wait()
        time.sleep(DEADLINE)
        os._exit(0)
