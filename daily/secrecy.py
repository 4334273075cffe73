"""Until a day ends, its deals are shown only to those who have finished them."""

from datetime import UTC, date, datetime, time

from django.db.models import Exists, Q
from django.utils import timezone

from daily.models import Try
from games.models import Table
from hearts.refusal import Refusal


def today() -> date:
    return timezone.now().date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def unspoiled(viewer: int | None, through: str = "") -> Q:
    """Keeps all tables but the daily ones that `viewer` may not see yet. From another model: `through="table__"`."""
    day = today()
    allowed = ~Q(**{f"{through}kind": "daily"}) | Q(**{f"{through}opened_at__lt": start_of(day)})
    if viewer is None:
        return allowed
    return allowed | Q(Exists(Try.objects.filter(player_id=viewer, day_id=day, score__isnull=False)))


def require_unspoiled(table: str, viewer: int | None) -> None:
    """Call before showing any card of a table, other than through its own seat. Other kinds of table pass."""
    if Table.objects.filter(~unspoiled(viewer), id=table).exists():
        raise Refusal("forbidden", "Until midnight UTC, today's deals are shown only to those who have finished them.")
