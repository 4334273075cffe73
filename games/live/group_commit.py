"""Commands from sockets: all that arrive during one commit share the next."""

import asyncio
from functools import partial

from django.db import Error as DatabaseError

from games.live import metrics
from games.live.threads import DatabaseThreads
from games.publishing import Appended
from games.writing import Order, commit

# Least seconds between commits. A quiet server never waits, and a busy one pays for far fewer of them.
SPACING = 0.01

_writer = DatabaseThreads(1, "writer")
_waiting: list[tuple[Order, asyncio.Future[Appended]]] = []
_draining: asyncio.Task[None] | None = None


def submit_soon(order: Order) -> asyncio.Future[Appended]:
    """Done once the order's events are durable; raises its `Refusal`."""
    global _draining
    future: asyncio.Future[Appended] = asyncio.get_running_loop().create_future()
    _waiting.append((order, future))
    if _draining is None or _draining.done():
        _draining = asyncio.create_task(_drain())
    return future


async def _drain() -> None:
    while _waiting:
        spacing = asyncio.create_task(asyncio.sleep(SPACING))
        batch = _waiting.copy()
        _waiting.clear()
        with metrics.COMMIT_SECONDS.time():
            outcomes = await _commit([order for order, _ in batch])
        metrics.COMMITTED.inc(len(batch))
        for (_, future), outcome in zip(batch, outcomes, strict=True):
            if future.cancelled():
                continue
            if isinstance(outcome, Exception):
                future.set_exception(outcome)
            else:
                future.set_result(outcome)
        await spacing


async def _commit(orders: list[Order]) -> list[Appended | Exception]:
    try:
        return await _writer.run(partial(commit, orders, trust_cache=True))
    except Exception as error:
        if isinstance(error, DatabaseError) or len(orders) == 1:
            return [error] * len(orders)
        # A fault at one table must not fail the others.
        return [outcome for order in orders for outcome in await _commit([order])]
