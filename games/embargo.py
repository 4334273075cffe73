"""When a table's cards may be shown, where the policy lays an embargo on them because others get the same deals."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Exists, Q
from django.utils import timezone

from games.models import Table
from hearts.messages import Message
from hearts.refusal import Refusal
from hearts.table.policy import POLICIES, Embargo, Kind, policy_of
from words.marking import phrase


class _Terms(NamedTuple):
    began: Callable[[], datetime]  # the embargo now in force covers the tables opened since then
    length: timedelta
    refusal: Message


def today() -> date:
    """In UTC, so that the day ends at the same moment for everyone."""
    return timezone.now().date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


_TERMS: dict[Embargo, _Terms] = {
    "end_of_day": _Terms(
        lambda: start_of(today()),
        timedelta(days=1),
        phrase("Until midnight UTC, today's deals are shown only to those who have finished them."),
    )
}

# The app that opens a kind of table may add a test here, of whether a player has played the current deals to the end.
# Such a player sees that kind's tables at once.
has_finished: dict[Kind, Callable[[int], Exists]] = {}


def unspoiled(viewer: int | None, through: str = "") -> Q:
    """Keeps all tables but those that `viewer` may not see yet. From another model: `through="table__"`."""
    allowed = Q()
    for kind, policy in POLICIES.items():
        if policy.embargo:
            earlier = Q(**{f"{through}opened_at__lt": _TERMS[policy.embargo].began()})
            shown = ~Q(**{f"{through}kind": kind}) | earlier
            if viewer is not None and kind in has_finished:
                shown |= Q(has_finished[kind](viewer))
            allowed &= shown
    return allowed


def require_unspoiled(table: str, viewer: int | None) -> None:
    """Call before showing any card of a table, other than through its own seat. A table with no embargo passes."""
    if terms := _in_force(table, viewer):
        raise Refusal("forbidden", terms.refusal)


def embargoed_until(table: str) -> datetime | None:
    """When anyone may see the table's cards; None if they may now."""
    terms = _in_force(table, None)
    return terms.began() + terms.length if terms else None


def _in_force(table: str, viewer: int | None) -> _Terms | None:
    kind = Table.objects.filter(~unspoiled(viewer), id=table).values_list("kind", flat=True).first()
    embargo = policy_of(kind).embargo if kind else None
    return _TERMS[embargo] if embargo else None
