"""Following the log. Each task is short, and none runs the network."""

from datetime import timedelta
from itertools import chain

from django.core.cache import cache
from django.utils import timezone

from replays.tally import tally, untallied
from web.celery import app, enqueue

CATCH_UP = 30  # seconds
BATCH = 3
CAUGHT_UP = "replays.caught_up"
# A match may be committed this long after the moment of its end, by a slow disk or a wrong clock.
SLACK = timedelta(minutes=10)


@app.task
def tally_match(table: str) -> None:
    tally(table)


@app.task
def catch_up() -> None:
    """Makes up for tasks that were lost. It looks back to when it last found nothing owed, or else over every table."""
    began = timezone.now()
    owed = [list(tables.values_list("id", flat=True)[:BATCH]) for tables in untallied(cache.get(CAUGHT_UP))]
    for table in chain(*owed):
        tally(table)
    if BATCH in map(len, owed):
        enqueue("replays.tasks.catch_up")
    else:
        cache.set(CAUGHT_UP, began - SLACK, None)


app.add_periodic_task(CATCH_UP, catch_up.s(), expires=CATCH_UP)
