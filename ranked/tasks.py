"""Rating finished matches, and refunding void ones."""

import time
from itertools import chain

from ranked import rater
from ranked.models import Ticket
from ranked.queue import LAPSE
from web.celery import app, enqueue

CATCH_UP = 10  # seconds
BATCH = 20


@app.task
def settle_match(table: str) -> None:
    rater.settle(table)


@app.task
def catch_up() -> None:
    """Makes up for tasks that were lost, oldest match first."""
    matches = [list(owed.order_by("ended_at").values_list("id", flat=True)[:BATCH]) for owed in rater.owed()]
    for table in chain(*matches):
        rater.settle(table)
    Ticket.objects.filter(table=None, seen__lt=time.time() - LAPSE).delete()
    if BATCH in map(len, matches):
        enqueue("ranked.tasks.catch_up")


app.add_periodic_task(CATCH_UP, catch_up.s(), expires=CATCH_UP)
