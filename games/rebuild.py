"""Making every projection again from the log."""

from collections.abc import Callable, Sequence

from django.db import connection, transaction
from tqdm import tqdm

from games import deadlines, following, log, projections
from games.models import Deadline, Event, Table
from hearts.refusal import Refusal
from hearts.table.apply import fold
from hearts.table.events import Entry
from hearts.table.state import State


@transaction.atomic
def rebuild(replay: Callable[[Sequence[Entry]], State] = fold) -> int:
    """Says how many tables there are. Moves wait until the transaction ends."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("LOCK TABLE games_event IN SHARE MODE")
    tables = list(Event.objects.filter(seq=1).order_by("at", "table").values_list("table", flat=True))
    Table.objects.exclude(id__in=Event.objects.filter(seq=1).values("table")).delete()
    Deadline.objects.all().delete()
    for table in tqdm(tables, unit=" tables", disable=None):
        try:
            state = replay(log.read(table))
        except (Refusal, ValueError) as error:
            fault = error.message if isinstance(error, Refusal) else str(error)
            raise Refusal("audit", "Table {table}: {fault}", table=table, fault=fault) from None
        projections.project(table, state)
        deadlines.schedule({table: state})
    projections.rebuilding.send(None)
    following.start_over()
    return len(tables)
