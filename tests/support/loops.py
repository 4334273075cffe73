"""Running a coroutine from a test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(coroutine):
    """In a thread of its own, since Playwright may have an event loop running in this one."""
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(asyncio.run, asyncio.wait_for(coroutine, 120)).result()


async def settle():
    """Let everything run that isn't waiting for a thread or a clock."""
    for _ in range(20):
        await asyncio.sleep(0)
