"""Recording the scores of tries."""

from itertools import chain

from daily import tries
from daily.secrecy import today
from web.celery import app, enqueue

CATCH_UP = 10  # seconds
BATCH = 20


@app.task
def record_try(table: str) -> None:
    tries.record(table)


@app.task
def catch_up() -> None:
    """Makes up for tasks that were lost."""
    batches = [list(late.values_list("table", flat=True)[:BATCH]) for late in tries.unrecorded(today())]
    for table in chain(*batches):
        tries.record(table)
    if BATCH in map(len, batches):
        enqueue("daily.tasks.catch_up")


app.add_periodic_task(CATCH_UP, catch_up.s(), expires=CATCH_UP)
