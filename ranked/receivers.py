"""What the ladders do when something happens to a table or a player."""

import time
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver

from accounts.models import Player, User
from accounts.signals import checking_deletion, erasing, exporting
from accounts.standing import player_changed
from games.projections import rebuilding
from games.sweeper import clock_set_back
from hearts.refusal import Refusal
from ranked import projections, queue
from ranked.models import LadderCounter, Ticket


@receiver(clock_set_back)
def keep_places(now: float, by: float, **_: Any) -> None:
    queue.set_back(now, by)


@receiver(rebuilding)
def rebuild(**_: Any) -> None:
    projections.rebuild()


@receiver(user_logged_out)
def leave_queue(user: User | None, **_: Any) -> None:
    if user and user.pk:  # an account that has just been deleted has no key, and no ticket
        queue.leave(user.player.id)


@receiver(player_changed)
def pass_over_in_queue(player_id: int, **_: Any) -> None:
    """Their sessions, bars or blocks have changed, so their page must show again that it may wait."""
    queue.step_away(player_id, time.time())


@receiver(exporting)
def export(player: Player, **_: Any) -> dict[str, object]:
    steps = player.rating_steps.order_by("ladder", "number")
    return {
        "ratings": list(player.ratings.values("ladder", "rating", "provisional", "mu", "sigma", "matches", "wins")),
        "rating_history": list(steps.values("ladder", "table", "at", "rating", "change", "refund")),
    }


@receiver(checking_deletion)
def refuse_during_match(player: Player, **_: Any) -> None:
    # Seating a player updates their ticket, so with it locked the answer holds until the deletion commits.
    list(Ticket.objects.select_for_update().filter(player=player))
    if queue.running_match(player.id):
        raise Refusal("playing", "You are in a ranked match. Finish it or resign, and then delete your account.")


@receiver(erasing)
def erase(player: Player, **_: Any) -> None:
    Ticket.objects.filter(player=player).delete()
    list(LadderCounter.objects.select_for_update().order_by("ladder"))  # so that no rater writes their rows back
    player.ratings.all().delete()
    player.rating_steps.all().delete()
