"""Reading the ladders: the leaderboard, and a player's rating, rank and history, each in one or two queries."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Bar
from ranked.ladders import LADDERS
from ranked.models import LadderRating, Step

ACTIVE_DAYS = 30
MOST_POINTS = 120


def barred_players() -> QuerySet[Bar, int]:
    bars = Bar.objects.filter(until__gt=timezone.now(), barred_from__in=[Bar.From.RANKED, Bar.From.SITE])
    return bars.values_list("player", flat=True)


def listed(ladder: str) -> QuerySet[LadderRating]:
    """Active players with settled ratings, best first. Of equals, the older player comes first."""
    return _active(ladder).filter(provisional=False)


def provisional(ladder: str, count: int) -> list[LadderRating]:
    """The best of the active players whose ratings have not settled, with players."""
    return list(_active(ladder).filter(provisional=True, matches__gt=0).select_related("player")[:count])


def _active(ladder: str) -> QuerySet[LadderRating]:
    ratings = LadderRating.objects.filter(ladder=ladder, played_at__gte=timezone.now() - timedelta(days=ACTIVE_DAYS))
    return ratings.exclude(player__in=barred_players()).order_by("-rating", "player_id")


def leaders(ladder: str, start: int = 0, count: int = 50) -> list[LadderRating]:
    """A stretch of the leaderboard, with players. The first has rank `start + 1`."""
    # The stretch is found in the index alone, so that the rows skipped are never read.
    stretch = listed(ladder).values("player")[start : start + count]
    ratings = LadderRating.objects.filter(player__in=stretch).select_related("player")
    return sorted(
        (rated for rated in ratings if rated.ladder == ladder),
        key=lambda rated: (-rated.rating, rated.player_id),
    )


def ratings_of(player: int) -> dict[str, LadderRating]:
    """By ladder, for those on which the player has been rated."""
    found = {rated.ladder: rated for rated in LadderRating.objects.filter(player_id=player)}
    return {ladder: found[ladder] for ladder in LADDERS if ladder in found}


def rank_of(rated: LadderRating) -> int | None:
    """Their place on the leaderboard, if they are on it."""
    board = listed(rated.ladder)
    if not board.filter(player_id=rated.player_id).exists():
        return None
    ahead = board.filter(rating__gte=rated.rating)
    return ahead.exclude(rating=rated.rating, player__gt=rated.player_id).count()


def history(rated: LadderRating, most: int = MOST_POINTS) -> list[Step]:
    """The matches that count, oldest first, with the ratings that they would have left had no void match been played.

    A long history is thinned evenly, keeping its first and last steps.
    """
    steps = Step.objects.filter(player_id=rated.player_id, ladder=rated.ladder).order_by("number")
    # Each void match and its refund.
    void = list(steps.filter(table__in=steps.filter(refund=True).values("table")))
    counted = sorted(set(range(1, rated.steps + 1)) - {step.number for step in void})
    numbers = {counted[round(index * (len(counted) - 1) / (most - 1))] for index in range(most if counted else 0)}
    found = list(steps.filter(number__in=numbers))
    played = {step.table_id: step.number for step in void if not step.refund}
    for step in found:
        step.rating += sum(one.change for one in void if played[one.table_id] < step.number < one.number)
    return found
