"""When each table next needs the server's attention.

A move usually puts its table's deadline later, and then the row is left alone: the sweeper finds it early and moves
it on. That saves a write a move.
"""

from collections.abc import Collection, Mapping

from games.models import Deadline
from hearts.table.clock import countdown, expiry
from hearts.table.state import State

BOT_PATIENCE = 2  # seconds until a bot turn is taken for lost


def due(state: State) -> float | None:
    if state.bot_to_move() is not None:
        return state.digest[-1].at + BOT_PATIENCE
    return min((moment for moment in (countdown(state), expiry(state)) if moment is not None), default=None)


def hastened(before: State | None, after: State) -> bool:
    old, new = due(before) if before else None, due(after)
    return new is not None and (old is None or new < old)


def schedule(states: Mapping[str, State]) -> None:
    rows = [Deadline(table_id=table, due=moment) for table in sorted(states) if (moment := due(states[table]))]
    Deadline.objects.bulk_create(rows, update_conflicts=True, update_fields=["due"], unique_fields=["table"])


def bring_forward(tables: Collection[str], now: float) -> None:
    """Have the sweeper look at these tables next."""
    Deadline.objects.filter(table__in=tables, due__gt=now).update(due=now)
