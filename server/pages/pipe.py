"""What a web process and its archive process say to each other, and the threads that carry it.

Threads and blocking pipes work everywhere: the event loop that Daphne uses on Windows can't watch a pipe.
"""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, NamedTuple, TypeAlias

from games.broadcast import News
from server.pages.asgi import Message, Scope


class Begin(NamedTuple):
    request: int
    scope: Scope
    allowed_hosts: list[str]  # `play --lan` adds to those that the environment gives


class Part(NamedTuple):
    """An ASGI message, in either direction."""

    request: int
    message: Message


class Sent(NamedTuple):
    """The client has room for the next part of the answer."""

    request: int


class End(NamedTuple):
    request: int


class Task(NamedTuple):
    name: str
    args: tuple[str | int, ...]


class Announcement(NamedTuple):
    news: list[News]


Packet: TypeAlias = Begin | Part | Sent | End | Task | Announcement


def read_packets(pipe: IO[bytes]) -> Iterator[Packet]:
    """Until the other process ends, even halfway through a packet."""
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def write_packets(outbox: SimpleQueue[Packet | None], pipe: IO[bytes]) -> None:
    """Until the outbox gives None, or the other process ends."""
    with suppress(OSError), pipe:
        while (packet := outbox.get()) is not None:
            pickle.dump(packet, pipe)
            pipe.flush()
