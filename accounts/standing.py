"""What a player is barred from and whom they avoid, and word of changes to either."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Bar, Block, Player
from hearts.messages import Message, Parameter
from hearts.refusal import Refusal
from words.marking import phrase

# Sent after commit with `player_id`.
player_changed = Signal()


def announce_change(player_id: int) -> None:
    """Call after changing a player's name, bars, blocks or sessions: their open sockets then follow at once."""
    Player.objects.filter(id=player_id).update(changed_at=timezone.now())
    transaction.on_commit(lambda: player_changed.send(Player, player_id=player_id))


def bars_on(player_id: int) -> dict[str, Bar]:
    """The longest bar in force of each kind."""
    return bars_on_each([player_id])[player_id]


def bars_on_each(player_ids: Sequence[int]) -> dict[int, dict[str, Bar]]:
    found: dict[int, dict[str, Bar]] = {player: {} for player in player_ids}
    for bar in Bar.objects.filter(player__in=player_ids, until__gt=timezone.now()).order_by("until"):
        found[bar.player_id][bar.barred_from] = bar
    return found


def why_barred(bar: Bar) -> Message:
    facts: dict[str, Parameter] = {"until": bar.until.timestamp(), "reason": bar.reason}
    return {
        Bar.From.CHAT: phrase("You are muted until {until:moment}. {reason:user}", **facts),
        Bar.From.NAME: phrase("You can't change your name until {until:moment}. {reason:user}", **facts),
        Bar.From.RANKED: phrase("You can't play ranked until {until:moment}. {reason:user}", **facts),
        Bar.From.SITE: phrase("You are suspended until {until:moment}. {reason:user}", **facts),
    }[Bar.From(bar.barred_from)]


def require_not_barred(player_id: int, barred_from: Bar.From = Bar.From.SITE) -> None:
    bars = bars_on(player_id)
    if bar := bars.get(Bar.From.SITE) or bars.get(barred_from):
        raise Refusal("suspended" if bar.barred_from == Bar.From.SITE else "barred", why_barred(bar))


def blocked_by_each(player_ids: Sequence[int]) -> dict[int, set[int]]:
    found: dict[int, set[int]] = {player: set() for player in player_ids}
    for player, blocked in Block.objects.filter(player__in=player_ids).values_list("player", "blocked"):
        found[player].add(blocked)
    return found


def kept_apart_from(player_id: int) -> set[int]:
    """Those whom this player has blocked, and those who have blocked them."""
    pairs = Block.objects.filter(Q(player_id=player_id) | Q(blocked_id=player_id)).values_list("player", "blocked")
    return {other for pair in pairs for other in pair} - {player_id}
