"""Quitting a ranked match costs time out of the queue. It is read from the log, so it starts with the quit itself."""

from datetime import datetime, timedelta

from games import log
from games.models import Sitting
from games.projections import moment
from hearts.table.events import SeatLeft

# For the first quit within `MEMORY`, the second, and so on.
TIME_OUTS = tuple(timedelta(minutes=minutes) for minutes in (5, 15, 60, 4 * 60, 24 * 60))
MEMORY = timedelta(days=14)


def timed_out_until(player: int, now: datetime) -> datetime | None:
    """A void match is forgiven, and a removal is for the moderator to punish."""
    quits = Sitting.objects.filter(
        player_id=player,
        opened_at__gte=now - MEMORY,
        role__in=[Sitting.Role.LEFT, Sitting.Role.ABANDONED],
        table__kind="ranked",
        table__voided=False,
    )
    tables = list(quits.order_by("-opened_at").values_list("table", flat=True)[: len(TIME_OUTS)])
    if not tables:
        return None
    entries = log.load(tables[0]).digest
    left = next(entry.at for entry in entries if isinstance(entry.event, SeatLeft) and entry.event.player == player)
    until = moment(left) + TIME_OUTS[len(tables) - 1]
    return until if until > now else None
