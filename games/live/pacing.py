"""One client can't fill the writer's batches, the readers' threads or the bots' queue ahead of everyone else.

A socket takes one of its client's turns to open, and one for each command. A move that sets bots going keeps its turn
until they have played, so however many tables a client has, only a few of its bot turns are ever queued.
"""

import asyncio
from contextlib import suppress

from hearts.table.state import State
from web.turns import Turns

# Bots that take longer are stuck or have no worker, which must not stop the client's other tables.
PATIENCE = 0.25  # seconds

socket_turns = Turns(each=3)
# Opening a socket and asking for a hint, which cost more than a move and which people need only now and then.
occasional_turns = Turns(each=3, pause=0.04)


class BotsAtWork:
    """Whether a table's bots owe a move."""

    _done: asyncio.Event | None = None

    def follow(self, state: State) -> None:
        if self._done and state.bot_to_move() is None:
            self._done.set()
            self._done = None

    async def wait(self, state: State) -> None:
        if state.bot_to_move() is not None:
            self._done = self._done or asyncio.Event()
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    await self._done.wait()
