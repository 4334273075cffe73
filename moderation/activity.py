"""Which tables are in play, and which have stalled."""

from django.db.models import OuterRef, QuerySet, Subquery

from games import deadlines, log
from games.models import Deadline, Event, Table

IN_PLAY = 300  # seconds since the last event; a match against bots stays unfinished for ever
STALLED = 10  # seconds past the moment when a bot or the clock should have acted
MOST_STALLED = 10
_LOOKED_AT_AGAIN = 5  # seconds; the sweeper keeps the deadline of a lost bot turn just ahead of the present


def in_play(tables: QuerySet[Table], now: float) -> QuerySet[Table]:
    return tables.filter(ended_at=None).alias(last=_last_event("id")).filter(last__gt=now - IN_PLAY)


def stalled(now: float) -> list[str]:
    """The tables that have waited longest for the server, rather than for a person."""
    due = Deadline.objects.filter(due__lte=now + _LOOKED_AT_AGAIN).alias(last=_last_event("table"))
    quiet = due.filter(last__lt=now - STALLED).order_by("last").values_list("table", flat=True)[:MOST_STALLED]
    return [table for table in quiet if (deadlines.due(log.load(table)) or now) < now - STALLED]


def _last_event(table: str) -> Subquery:
    return Subquery(Event.objects.filter(table=OuterRef(table)).order_by("-seq").values("at")[:1])
