"""A player's statistics, as a given viewer may see them: strangers see only the kinds of match listed to all."""

from typing import NamedTuple

from replays.access import LISTED_TO_ALL, timeline_for
from replays.models import Career, PointsLost, Result
from replays.results import COUNTED, hands_by_sitter
from replays.review.serving import review_hands
from replays.tally import FIGURES

TREND_MATCHES = 20
HANDS_AT_ONCE = 24  # reviewed for one request, give or take a match


class TrendPoint(NamedTuple):
    result: Result
    a_hand: float


def kinds_shown(player: int, viewer: int | None) -> tuple[str, ...]:
    return COUNTED if player == viewer else LISTED_TO_ALL


def careers_of(player: int, viewer: int | None) -> tuple[Career, list[Career]]:
    """The whole career, and its part in each kind of match."""
    parts = list(Career.objects.filter(player_id=player, kind__in=kinds_shown(player, viewer)).order_by("-hands"))
    return Career(**{name: sum(getattr(part, name) for part in parts) for name in FIGURES}), parts


def trend_of(player: int, viewer: int | None, client: str) -> tuple[list[TrendPoint], int]:
    """Points lost a hand in the latest matches, oldest first, and how many matches still wait for their review.

    The worker that follows the log must stay free for the bots, so each call reviews a few more, newest first.
    """
    latest = Result.objects.filter(player_id=player, kind__in=kinds_shown(player, viewer)).order_by("-opened_at")
    # Until it is finished, today's daily deal is not open even to its player.
    results = list(latest.exclude(kind="daily", table__status="closed")[:TREND_MATCHES])
    known = dict(PointsLost.objects.filter(result__in=results).values_list("result", "a_hand"))
    reviewed = 0
    for result in results:
        if result.id not in known and reviewed < HANDS_AT_ONCE:
            known[result.id] = _points_lost(result, viewer, client)
            reviewed += result.hands
            PointsLost.objects.bulk_create([PointsLost(result=result, a_hand=known[result.id])], ignore_conflicts=True)
    points = [TrendPoint(result, lost) for result in reversed(results) if (lost := known.get(result.id)) is not None]
    return points, len(results) - len(known)


def _points_lost(result: Result, viewer: int | None, client: str) -> float | None:
    """Over the hands in which the person chose a card: a bot that played on for them is not their play."""
    hands = hands_by_sitter(timeline_for(result.table_id, viewer)).get((result.seat, result.player_id), [])
    costs = [
        [one.cost for one in review.decisions if one.seat == result.seat and one.by == "person"]
        for review in review_hands(hands, client)
    ]
    chosen = [sum(hand) for hand in costs if hand]
    return round(sum(chosen) / len(chosen), 2) if chosen else None
