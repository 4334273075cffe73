"""Work that is cheaper by the batch: all that is asked for during one batch shares the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from django.db import Error as DatabaseError

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batches(Generic[Item, Result]):
    """`work` gives each item's result or exception. Batches start `spacing` seconds apart, or more."""

    def __init__(
        self, work: Callable[[list[Item]], Awaitable[Sequence[Result | Exception]]], *, most: int, spacing: float = 0
    ) -> None:
        self._work, self._most, self._spacing = work, most, spacing
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._draining: asyncio.Task[None] | None = None

    def add(self, item: Item) -> asyncio.Future[Result]:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        while self._waiting:
            spacing = asyncio.create_task(asyncio.sleep(self._spacing))
            batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
            outcomes = await self._outcomes([item for item, _ in batch])
            for (_, future), outcome in zip(batch, outcomes, strict=True):
                if future.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)
            await spacing

    async def _outcomes(self, items: list[Item]) -> Sequence[Result | Exception]:
        try:
            return await self._work(items)
        except Exception as error:
            if isinstance(error, DatabaseError) or len(items) == 1:
                return [error] * len(items)
            # A fault in one item must not fail the others.
            return [outcome for item in items for outcome in await self._outcomes([item])]
