"""What replays and statistics do when something happens to a table or a player."""

from typing import Any

from django.dispatch import receiver

from accounts.merging import merged
from accounts.models import Player
from accounts.signals import erasing
from games.projections import rebuilding
from games.publishing import milestone
from hearts.table.events import Entry, MatchEnded, MatchVoided, TableClosed
from replays import tally
from replays.models import Practice
from web.celery import enqueue


@receiver(milestone)
def follow_ending(table: str, entries: list[Entry], **_: Any) -> None:
    if any(isinstance(entry.event, MatchEnded | TableClosed | MatchVoided) for entry in entries):
        enqueue("replays.tasks.tally_match", table)


@receiver(rebuilding)
def rebuild(**_: Any) -> None:
    tally.rebuild()


@receiver(merged)
def hand_over(guest_id: int, player_id: int, **_: Any) -> None:
    Practice.objects.filter(player_id=guest_id).update(player_id=player_id)
    tally.hand_over(guest_id, player_id)


@receiver(erasing)
def erase(player: Player, **_: Any) -> None:
    player.imports.all().delete()
    Practice.objects.filter(player=player).delete()
