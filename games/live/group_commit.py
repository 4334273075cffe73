"""Commands from sockets: all that arrive during one commit share the next."""

from functools import partial

from games.live import metrics
from games.live.batches import Batches
from games.publishing import Appended
from games.writing import Order, commit
from web.threads import DatabaseThreads

# Least seconds between commits. A quiet server never waits, and a busy one pays for far fewer of them.
SPACING = 0.01

_writer = DatabaseThreads(1, "writer")


async def _commit(orders: list[Order]) -> list[Appended | Exception]:
    metrics.COMMITTED.inc(len(orders))
    with metrics.COMMIT_SECONDS.time():
        return await _writer.run(partial(commit, orders, trust_cache=True))


# An order is done once its events are durable; it raises its `Refusal`.
orders: Batches[Order, Appended] = Batches(_commit, most=1000, spacing=SPACING)
