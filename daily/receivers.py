"""What the daily deal does when something happens to a table or a player."""

from typing import Any

from django.dispatch import receiver

from accounts.merging import merged
from accounts.models import Player
from accounts.signals import erasing, exporting
from daily import tries
from daily.deals import KIND
from daily.models import Try
from games.projections import rebuilding
from games.publishing import milestone
from hearts.table.events import Entry, MatchEnded, MatchVoided
from hearts.table.state import State
from web.celery import enqueue


@receiver(milestone)
def follow_result(table: str, state: State, entries: list[Entry], **_: Any) -> None:
    if state.opened.table_kind == KIND and any(isinstance(entry.event, MatchEnded | MatchVoided) for entry in entries):
        enqueue("daily.tasks.record_try", table)


@receiver(rebuilding)
def rebuild(**_: Any) -> None:
    for table in Try.objects.values_list("table", flat=True):
        tries.record(table)


@receiver(merged)
def hand_over_tries(guest_id: int, player_id: int, **_: Any) -> None:
    tries.hand_over(guest_id, player_id)


@receiver(exporting)
def export(player: Player, **_: Any) -> dict[str, object]:
    return {"daily_deals": list(player.tries.order_by("day").values("day", "table", "score", "hands", "in_field"))}


@receiver(erasing)
def erase(player: Player, **_: Any) -> None:
    player.tries.all().delete()
