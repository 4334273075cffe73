"""Database work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error as DatabaseError
from django.db import connection

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class DatabaseThreads:
    """Threads that keep their connections, which Channels' own would check and release around every call."""

    def __init__(self, count: int, name: str) -> None:
        self._pool = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._pool, _reconnecting, work, args)


def _reconnecting(work: Callable[[*Arguments], Result], args: tuple[*Arguments]) -> Result:
    try:
        return work(*args)
    except DatabaseError:
        drop_connections()
        raise


def drop_connections() -> None:
    """After an error, let go of this thread's connection and of any dead ones that wait in the pool."""
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


readers = DatabaseThreads(2, "reader")
