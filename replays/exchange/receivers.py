"""A player's games, for the download of their own data."""

from collections.abc import Iterator

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import exporting
from games.models import Sitting
from replays.access import listed_to
from replays.api.games import full_games
from replays.api.shapes import FullGame


@receiver(exporting)
def games_of(player: Player, **_: object) -> dict[str, Iterator[FullGame]]:
    sat = Sitting.objects.filter(player=player).exclude(role="waiting").values("table")
    own = listed_to(player.id).filter(Q(id__in=sat) | Q(kind="imported", host=player))
    return {"games": full_games(own, player.id)}
