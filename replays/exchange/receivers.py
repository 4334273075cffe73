"""A player's games, for the download of their own data."""

from collections.abc import Iterator

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import exporting
from api.games import full_games
from api.shapes import FullGame
from replays.search import Search


@receiver(exporting)
def games_of(player: Player, **_: object) -> dict[str, Iterator[FullGame]]:
    return {"games": full_games(player.id, Search(player=player.id))}
