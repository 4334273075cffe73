"""Running a coroutine from a test."""

import asyncio


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, 120))


async def settle():
    """Let everything run that isn't waiting for a thread or a clock."""
    for _ in range(20):
        await asyncio.sleep(0)
