"""The cost of quitting a ranked match, for the pages of lower apps."""

from django import template
from django.utils import timezone

from accounts.models import Player
from ranked import timeouts
from web.words import say

register = template.Library()


@register.simple_tag
def next_time_out(player: Player) -> str:
    return say(timeouts.rounded_up(timeouts.next_time_out(player.id, timezone.now())))


@register.inclusion_tag("ranked/quit_notice.html")
def quit_notice(player: Player | None, with_time_out: bool = True) -> dict[str, object]:
    """Shown until the time-out is over and the match is rated."""
    if not player or player.is_guest:
        return {}
    now = timezone.now()
    until = timeouts.timed_out_until(player.id, now)
    return {
        "time_left": with_time_out and until and timeouts.rounded_up(until - now),
        "loss": until and timeouts.latest_loss(player.id, now),
        "loss_to_come": timeouts.loss_to_come(player.id, now),
    }
