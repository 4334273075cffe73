"""Reading the ladders: the leaderboard, and a player's rating, rank and history, each in one or two queries."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Bar
from ranked.ladders import LADDERS
from ranked.models import Standing, Step

ACTIVE_DAYS = 30
MOST_POINTS = 120


def barred_players() -> QuerySet[Bar, int]:
    bars = Bar.objects.filter(until__gt=timezone.now(), barred_from__in=[Bar.From.RANKED, Bar.From.SITE])
    return bars.values_list("player", flat=True)


def listed(ladder: str) -> QuerySet[Standing]:
    """Active players with settled ratings, best first. Of equals, the older player comes first."""
    since = timezone.now() - timedelta(days=ACTIVE_DAYS)
    standings = Standing.objects.filter(ladder=ladder, provisional=False, played_at__gte=since)
    return standings.exclude(player__in=barred_players()).order_by("-rating", "player_id")


def leaders(ladder: str, start: int = 0, count: int = 50) -> list[Standing]:
    """A stretch of the leaderboard, with players. The first has rank `start + 1`."""
    # The stretch is found in the index alone, so that the rows skipped are never read.
    stretch = listed(ladder).values("player")[start : start + count]
    standings = Standing.objects.filter(player__in=stretch).select_related("player")
    return sorted(
        (standing for standing in standings if standing.ladder == ladder),
        key=lambda standing: (-standing.rating, standing.player_id),
    )


def standings_of(player: int) -> dict[str, Standing]:
    """By ladder, for those on which the player has been rated."""
    found = {standing.ladder: standing for standing in Standing.objects.filter(player_id=player)}
    return {ladder: found[ladder] for ladder in LADDERS if ladder in found}


def rank_of(standing: Standing) -> int | None:
    """Their place on the leaderboard, if they are on it."""
    board = listed(standing.ladder)
    if not board.filter(player_id=standing.player_id).exists():
        return None
    ahead = board.filter(rating__gte=standing.rating)
    return ahead.exclude(rating=standing.rating, player__gt=standing.player_id).count()


def history(standing: Standing, most: int = MOST_POINTS) -> list[Step]:
    """Oldest first. A long history is thinned evenly, keeping its first and last steps."""
    numbers = {1 + round(index * (standing.steps - 1) / (most - 1)) for index in range(most)}
    steps = Step.objects.filter(player_id=standing.player_id, ladder=standing.ladder, number__in=numbers)
    return list(steps.order_by("number"))
